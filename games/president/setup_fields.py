"""The kinds of field in President's form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms

from accounts.names import tidy
from games.rules.errors import Malformed
from games.rules.messages import Message
from games.rules.president.own_rules import parse_own_rules
from games.words import in_words, in_words_later


class Line(NamedTuple):
    """One of several choices, and what it means."""

    name: str
    summary: str
    sets: str = ""
    """As ``site/fields.js`` reads it."""


class LinedRadios(forms.RadioSelect):
    template_name = "games/president/lined_radios.html"

    def __init__(self, lines: Mapping[str, Line]) -> None:
        super().__init__()
        self.lines = lines

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option, line = super().create_option(name, value, *args, **kwargs), self.lines[value]
        option["attrs"]["aria-describedby"] = f"{option['attrs']['id']}_line"
        option["attrs"]["data-sets"] = line.sets or False
        return option | {"line": line.summary}


def lined_choice(label: Any, lines: Mapping[str, Line]) -> forms.ChoiceField:
    choices = [(key, in_words_later(line.name)) for key, line in lines.items()]
    return forms.ChoiceField(
        required=False, label=label, choices=choices, widget=LinedRadios(lines)
    )


class WrittenRules(forms.CharField):
    """A rule on each line. Blank lines and stray spaces are dropped."""

    widget = forms.Textarea({"rows": 3, "dir": "auto"})

    def to_python(self, value: Any) -> str:
        lines = (super().to_python(value) or "").splitlines()
        return "\n".join(filter(None, map(tidy, lines)))

    def clean(self, value: Any) -> list[str]:
        lines = super().clean(value).splitlines()
        for number, line in enumerate(lines, 1):
            try:
                parse_own_rules([line])
            except Malformed as fault:
                said = Message("Rule {number}: {fault}", number=number, fault=fault.message)
                raise forms.ValidationError(in_words(said)) from fault
        try:
            return list(parse_own_rules(lines))
        except Malformed as fault:
            raise forms.ValidationError(in_words(fault)) from fault
