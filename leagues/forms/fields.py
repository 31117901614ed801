import unicodedata
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from accounts.names import tidy

EARLIEST, LATEST = date(1900, 1, 1), date(2199, 12, 31)


class LineField(forms.CharField):
    """One tidy line of text."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class LinesField(forms.CharField):
    """A few tidy lines of text, with no more than one blank line in a row."""

    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> str:
        lines = "\n".join(map(tidy, (super().to_python(value) or "").splitlines()))
        return "\n\n".join(filter(None, (each.strip() for each in lines.split("\n\n"))))


class AmountField(forms.DecimalField):
    """With a point or a comma, in any language.

    A number input goes by the browser's language and not the page's, and may turn 1,5 into 15.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(localize=True, widget=forms.TextInput({"inputmode": "decimal"}), **kwargs)

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = unicodedata.normalize("NFKC", value).replace(",", ".")
        return super().to_python(value)


class DayField(forms.DateField):
    default_validators = [MinValueValidator(EARLIEST), MaxValueValidator(LATEST)]

    def __init__(self, **kwargs: Any) -> None:
        kwargs["widget"] = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        super().__init__(**kwargs)
