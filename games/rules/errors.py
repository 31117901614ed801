"""Why something was refused, in words that a player can read."""

from typing import Any

from games.rules.messages import Message


class Refused(Exception):
    """Nothing was changed, and the message says why. Every refusal on the site is one of these.

    It takes a ``Message``, or the text and values of one. ``str()`` of it is English.
    """

    def __init__(self, *args: object, **values: Any) -> None:
        match args:
            case [str(text)] if not isinstance(text, Message):
                args = (Message(text, **values),)
        super().__init__(*args)

    @property
    def message(self) -> Message:
        reason = next(iter(self.args), None)
        return reason if isinstance(reason, Message) else Message(str(self))


class Malformed(Refused):
    """The input is not a card, an event, an option or a record at all."""


class IllegalMove(Refused):
    """The input makes sense, but the rules do not allow it now."""


class Misfit(IllegalMove):
    """A card in a race fits no pile."""


class FalseStart(IllegalMove):
    """A slap before the finisher's."""


class Taken(IllegalMove):
    """Another hand is already on the pile."""

    def __init__(self, by: int) -> None:
        super().__init__(Message("Someone got that pile first. Slap another!"))
        self.by = by
