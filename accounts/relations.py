from django.db.models import ForeignObjectRel, Model


def foreign_keys_to(model: type[Model]) -> list[ForeignObjectRel]:
    """From any app, including those that have no name at this end."""
    return [
        field
        for field in model._meta.get_fields(include_hidden=True)
        if isinstance(field, ForeignObjectRel) and not field.many_to_many
    ]
