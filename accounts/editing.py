"""Forms that edit something which may change while their page is open."""

import json
from contextlib import suppress
from datetime import time
from typing import Any

from django import forms
from django.utils.formats import localize
from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext, pgettext

SEEN = "seen"


class EditForm(forms.Form):
    """Changes only the fields that its user changed. ``initial`` must be what is stored now.

    A hidden field carries the values that the page was drawn with. Where someone else has changed
    the same field since, the form comes back and says so, and a second Save then stands. A post
    without that field sets every value.
    """

    def full_clean(self) -> None:
        clashes = self._keep_newer_values() if self.is_bound else []
        super().full_clean()
        if clashes:
            warning = ngettext(
                "Nothing is saved yet: {fields} changed after you opened this page. "
                "Save again to keep what you entered.",
                "Nothing is saved yet: {fields} changed after you opened this page. "
                "Save again to keep what you entered.",
                len(clashes),
            )
            self.add_error(None, warning.format(fields=get_text_list(clashes, gettext("and"))))

    def get_context(self) -> dict[str, Any]:
        seen = json.dumps({name: _as_text(self[name].initial) for name in self.fields})
        context = super().get_context()
        hidden = forms.HiddenInput().render(self.add_prefix(SEEN), seen)
        return context | {"hidden_fields": [*context["hidden_fields"], hidden]}

    def _keep_newer_values(self) -> list[Any]:
        """Returns the fields that both this page and another have changed, in words."""
        clashes, data = [], self.data.copy()  # type: ignore[attr-defined]
        for name, seen in self._seen().items():
            field, now = self[name], _as_text(self[name].initial)
            if seen == now or self._says(name, now):
                continue
            if self._says(name, seen):
                data[field.html_name] = now
            else:
                clash = gettext("“{field}” (now {value})")
                clashes.append(clash.format(field=field.label, value=_stored_value(field)))
        self.data = data
        return clashes

    def _seen(self) -> dict[str, str]:
        with suppress(ValueError, AttributeError):
            seen = json.loads(self.data.get(self.add_prefix(SEEN), "{}"))
            return {name: str(value) for name, value in seen.items() if name in self.fields}
        return {}

    def _says(self, name: str, text: str) -> bool:
        field = self.fields[name]
        try:
            return not field.has_changed(field.to_python(text), self[name].data)
        except forms.ValidationError:
            return False


def _as_text(value: object) -> str:
    return "" if value is None else str(value)


def _stored_value(field: forms.BoundField) -> str:
    if field.widget_type == "checkbox":
        return pgettext("a setting", "on") if field.initial else pgettext("a setting", "off")
    labels = {str(value): str(label) for value, label in getattr(field.field, "choices", ())}
    text = _as_text(field.initial)
    # In English a time would be "8 p.m.", where every page has "20:00".
    shown = str(localize(field.initial)) if text and not isinstance(field.initial, time) else text
    return labels.get(text, shown) or pgettext("a setting", "empty")
