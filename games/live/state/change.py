"""What a table has done since its last commit."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.live.state.table import Progress, Table
from games.rules.fields import Json


class Entry(NamedTuple):
    number: int
    data: Json
    checkpoint: Json | None


@dataclass(slots=True)
class Change:
    before: Table
    progress_before: Progress | None
    after: Table
    entries: list[Entry] = field(default_factory=list)
    rounds: list[Progress] = field(default_factory=list)
    """The progress at the end of each round that these entries finished."""

    @property
    def is_empty(self) -> bool:
        return self.after is self.before and not self.entries

    @property
    def ends_session(self) -> bool:
        return self.before.ended_at is None and self.after.ended_at is not None
