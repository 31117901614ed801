"""Choosing among pictures. ``site/picker.html`` draws such fields, with a preview of them all."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from django import forms
from django.template.loader import get_template
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

COLOUR_NAMES = {
    "red": _("Red"),
    "orange": _("Orange"),
    "gold": _("Gold"),
    "lime": _("Lime"),
    "green": _("Green"),
    "olive": _("Olive"),
    "mint": _("Mint"),
    "teal": _("Teal"),
    "sky": _("Sky blue"),
    "blue": _("Blue"),
    "violet": _("Violet"),
    "plum": _("Plum"),
    "pink": _("Pink"),
    "wine": _("Wine red"),
    "brown": _("Brown"),
    "slate": _("Slate grey"),
}
"""In the order of a paintbox."""


class Picture(NamedTuple):
    value: str
    name: StrOrPromise
    drawing: str
    is_chosen: bool


class BoundPictures(forms.BoundField):
    field: "PictureField"

    def pictures(self) -> Iterator[Picture]:
        # A value that was refused must not leave the preview empty.
        chosen = self.value() if self.value() in self.field.names else self.initial
        layer = get_template(self.field.layer)
        for value, name in self.field.names.items():
            yield Picture(value, name, layer.render({"value": value}), value == chosen)


class PictureField(forms.ChoiceField):
    """``layer`` names the template that draws a ``value``'s own part of the whole picture."""

    bound_field_class = BoundPictures
    widget = forms.RadioSelect

    def __init__(self, names: Mapping[str, StrOrPromise], layer: str, **kwargs: Any) -> None:
        super().__init__(choices=names, **kwargs)
        self.names, self.layer = names, layer


def with_unsent(data: Any, stored: Mapping[str, str], names: Collection[str]) -> Any:
    """A post that lacks one of these fields leaves it as it is."""
    if data is None:
        return None
    filled = data.copy()
    for name in names:
        filled[name] = data.get(name) or stored[name]
    return filled
