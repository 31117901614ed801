"""What a game offers to the scorekeeper, for nights with real cards.

Its ``sheet.html`` has these partials: ``board`` (what the table needs to know now), of which the
big screen takes ``board_heading`` and ``deal``; ``entry`` (the fields of a round); and ``placing``
(a cell of the grid of rounds).
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from games.models import Placing, Seat
from games.sheets import Sheet

RoundFields = Mapping[str, Any]
"""A round as its form has it."""


class PaperGame(Protocol):
    @property
    def DETAILS(self) -> Sequence[str]:
        """A placing's one-to-one rows, for what is entered beyond a place, title and score."""

    def read_round(self, sheet: Sheet, seats: Sequence[Seat], entry: RoundFields) -> list[Placing]:
        """The unsaved placings that an entry stands for, with their details, or ``Refused``."""

    def entry_for(self, placings: Sequence[Placing]) -> dict[str, str]:
        """The entry that these would be read from. Two rounds with equal entries are the same."""

    def describe(self, placings: Sequence[Placing]) -> str:
        """A round in a few words for each player, as a ``Message``."""

    def seating(self, sheet: Sheet) -> list[Seat]:
        """Who plays the next round, in the order of their chairs."""

    def titles(self, sheet: Sheet) -> dict[Seat, str]:
        """What each player holds for the next round, in a game that has titles."""

    def is_over(self, sheet: Sheet) -> bool: ...

    def briefing(self, sheet: Sheet) -> dict[str, Any]:
        """The context of its partials. ``length``, if given, is how many rounds are played."""

    def entry_context(self, seats: Sequence[Seat], entry: RoundFields) -> dict[str, Any]:
        """What its ``entry`` partial needs besides, to show these seats with this filled in."""

    def limits(self, sheet: Sheet) -> dict[str, Any]:
        """The figures by which a phone checks an entry offline. See ``scorekeeper/games.js``."""
