"""With a row for each session, any other column may be a player. Some look like something else."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from leagues.importing.cells import read_place
from leagues.importing.rows import BadCell, Problem, Unreadable, quoted

VALUES_SHOWN = 4

_NO_NAME = re.compile(
    r"(?:week|wk|round|night|evening|session|match|meeting|game|row|index|id|number|num|no|nr|#"
    r"|day|weekday|month|year|time|duration|minutes|total|sum|count|players|rounds|hands"
    r"|host|venue|location|where|winner|loser|dealer|remarks?|memo|info"
    r"|woche|kw|runde|spieltag|semaine|manche|partie|semana|ronda|jornada|settimana|ronde)"
    r"(?: ?(?:no|nr|num|number|id|#))?"
)

Cells = Mapping[str, str]
"""The cells of one row that may be places, by their column's key."""


class Role(StrEnum):
    """What a person has said that a column is."""

    PLAYER = "player"
    IGNORED = "ignored"


Roles = Mapping[str, Role]
"""By the column's key, so that an answer holds on every sheet and in the next file."""


class Column(NamedTuple):
    key: str
    heading: str
    values: Sequence[str]
    """Its first few."""
    role: Role | None


class ColumnsUnsure(Unreadable):
    """The reader must be told the ``Role`` of these columns."""

    def __init__(self, columns: Sequence[Column]) -> None:
        causes = (f"The column {quoted(each.heading)} may not be a player." for each in columns)
        super().__init__(*map(Problem, causes))
        self.columns = columns


def check_columns(columns: Sequence[Column], rows: Sequence[Cells]) -> None:
    unsaid = [column for column in columns if column.role is None]
    others = {column.key for column in columns if column.role is Role.IGNORED}
    others |= {column.key for column in unsaid if _is_note(column.key, rows)}
    numbers = [
        {key: _number(cell) for key, cell in row.items() if key not in others} for row in rows
    ]
    if unsure := [each for each in unsaid if each.key in others or _is_count(each.key, numbers)]:
        raise ColumnsUnsure(unsure)


def _is_note(key: str, rows: Sequence[Cells]) -> bool:
    """By its heading, or by holding more words than places. ``#N/A`` is a formula's failure."""
    cells = [row[key] for row in rows if key in row]
    words = [
        cell
        for cell in cells
        if not _number(cell) and not cell.startswith("#") and any(map(str.isalpha, cell))
    ]
    return bool(cells and _NO_NAME.fullmatch(key.strip(" :.*"))) or 2 * len(words) > len(cells)


def _is_count(key: str, rows: Sequence[Mapping[str, int]]) -> bool:
    """A player too can come 1st, 2nd and 3rd in turn, so the numbers must also not fit."""
    own = [row for row in rows if key in row]
    steps = {later[key] - row[key] for row, later in pairwise(own)}
    counts_on = len({row[key] for row in own}) >= 3 and (steps <= {0, 1} or steps <= {0, -1})
    too_high = [row[key] > len(row) for row in own]
    if not counts_on and not (len(own) >= 2 and all(too_high)):
        return False
    whole_without = all(_is_ranking([row[each] for each in row if each != key]) for row in own)
    if not counts_on:
        return whole_without
    whole_with = all(_is_ranking(list(row.values())) for row in own)
    return (whole_without and not whole_with) or (len(own) == len(rows) and any(too_high))


def _is_ranking(places: Sequence[int]) -> bool:
    """Such as 1, 2, 2, 4."""
    ordered = sorted(places)
    return len(places) > 1 and all(place == ordered.index(place) + 1 for place in places)


def _number(cell: str) -> int:
    try:
        return int(read_place(cell))
    except BadCell:
        return 0
