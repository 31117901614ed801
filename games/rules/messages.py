"""What is said to a player, kept as a code and values until their language is known."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self


class Code(NamedTuple):
    """What gettext looks a message up by: its English, with a name in braces for each value."""

    text: str
    plural: str = ""
    context: str = ""


# Every table keeps its last messages, and most of them have one of a few codes.
_shared_code = lru_cache(maxsize=1024)(Code)

Translate = Callable[[Code, int | None], str]
"""Gives a code's text in one language, in the form for this count if it has a plural."""


class Message(str):
    """As a string it is the English, for logs and commands. ``games.words`` gives any language.

    A value is text, a number, another message, or a tuple of those, which is listed with commas.
    Text that has a ``dump_message`` method, as a name that the site made up does, is a message.
    Adding to a message, or putting it in an f-string, leaves only its English.
    """

    __slots__ = ("code", "values")
    code: Code
    values: Mapping[str, Any]

    def __new__(cls, code: str | Code, /, **values: Any) -> Self:
        code = code if isinstance(code, Code) else _shared_code(code)
        message = super().__new__(cls, _render(code, values, _english))
        message.code, message.values = code, values
        return message

    @classmethod
    def plural(cls, one: str, many: str, count: int, /, **values: Any) -> Self:
        """Either form may name ``{count}``."""
        return cls(Code(one, many), count=count, **values)

    @classmethod
    def in_context(cls, context: str, text: str, /, **values: Any) -> Self:
        """For a word that has several meanings, such as "Play"."""
        return cls(Code(text, context=context), **values)

    def render(self, translate: Translate) -> str:
        return _render(self.code, self.values, translate)


def _english(code: Code, count: int | None) -> str:
    return code.text if count in (None, 1) else code.plural


def _render(code: Code, values: Mapping[str, Any], translate: Translate) -> str:
    text = translate(code, values["count"] if code.plural else None)
    if not values:
        return text
    return text.format_map({name: _value(value, translate) for name, value in values.items()})


def _value(value: object, translate: Translate) -> object:
    if isinstance(value, Message):
        return value if translate is _english else value.render(translate)
    if isinstance(value, tuple):
        return _COMMA.render(translate).join(str(_value(each, translate)) for each in value)
    if type(value) is not str and isinstance(message := as_message(value), Message):
        return _value(message, translate)
    return value


def as_message(value: Any) -> Any:
    """Text that stands for a message becomes it. Anything else stays as it is."""
    return _message_of(value) if hasattr(value, "dump_message") else value


@lru_cache(maxsize=1024)
def _message_of(text: Any) -> Any:
    return parse_message(text.dump_message())


_COMMA = Message.in_context("between the items of a list", ", ")


def comma_list(*items: str) -> Message:
    return Message.in_context("a list", "{items}", items=items)


def and_list(*items: str) -> str:
    """Such as "North, East and South"."""
    if len(items) == 1:
        return items[0]
    return Message("{others} and {last}", others=items[:-1], last=items[-1])


def sentences(first: Message, *more: Message) -> Message:
    """Whole sentences in a row. Not every language puts a space between them."""
    for second in more:
        first = Message.in_context("two sentences", "{first} {second}", first=first, second=second)
    return first


def dump_message(value: Any) -> Any:
    """As plain data, for JSON or the channel layer. Other text stays as it is."""
    if isinstance(value := as_message(value), Message):
        values = {name: dump_message(each) for name, each in value.values.items()}
        return {"code": list(value.code), "values": values}
    return [dump_message(each) for each in value] if isinstance(value, tuple) else value


def parse_message(data: Any) -> Any:
    if isinstance(data, dict):
        values = {name: parse_message(each) for name, each in data["values"].items()}
        return Message(Code(*data["code"]), **values)
    return tuple(map(parse_message, data)) if isinstance(data, list) else data
