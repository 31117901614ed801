"""Why something was refused, in words that a player can read."""


class Refused(Exception):
    """Nothing was changed, and the message says why."""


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
        super().__init__("Someone got that pile first. Slap another!")
        self.by = by
