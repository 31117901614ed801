"""What each game offers to a score sheet. Its templates are named after its key."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from games.models import Seat
from games.scorekeeper.sheet import Mark, Sheet


class PaperGame(Protocol):
    def read_round(
        self, sheet: Sheet, seats: Sequence[Seat], entry: Mapping[str, Any]
    ) -> list[Mark]:
        """The marks that an entry stands for, best first, or ``Refused``."""

    def entry_for(self, marks: Sequence[Mark]) -> dict[str, str]:
        """The entry that these marks would be read from."""

    def in_words(self, marks: Sequence[Mark]) -> str: ...

    def limits(self, sheet: Sheet) -> dict[str, Any]:
        """The figures by which a phone with no connection checks an entry, in ``checks.js``."""

    def is_over(self, sheet: Sheet) -> bool: ...

    def briefing(self, sheet: Sheet) -> dict[str, Any]:
        """What the table needs to know now, for the game's templates."""
