"""Typed values out of untrusted JSON."""

from collections.abc import Collection, Mapping
from typing import Any

from games.rules.errors import Malformed
from games.rules.messages import Message

Json = Mapping[str, Any]


def quoted(value: object) -> str:
    """A stranger's value, made short and printable enough for a message."""
    if isinstance(value, list | dict):
        return Message("a list") if isinstance(value, list) else Message("an object")
    text = repr(value)
    return text if len(text) <= 30 else f"{text[:29]}…"


def whole_number(value: object, name: str, lowest: int = 0, highest: int | None = None) -> int:
    if type(value) is int and value >= lowest and (highest is None or value <= highest):
        return value
    if highest is None:
        raise Malformed(
            "“{name}” must be a whole number of {lowest} or more.", name=name, lowest=lowest
        )
    raise Malformed(
        "“{name}” must be a whole number from {lowest} to {highest}.",
        name=name,
        lowest=lowest,
        highest=f"{highest:,}",
    )


def optional_number(data: Json, name: str) -> int | None:
    return None if data.get(name) is None else whole_number(data[name], name)


def text_in(data: Json, name: str) -> str:
    if not isinstance(value := data.get(name), str):
        raise Malformed("“{name}” must be text.", name=name)
    return value


def check_options(data: object, known: Collection[str]) -> Json:
    if not isinstance(data, Mapping):
        raise Malformed("“options” must be an object.")
    for name in data:
        if name not in known:
            raise Malformed("This game has no option called {name}.", name=quoted(name))
    return data
