"""With a row for each session, any other column may be a player. Some look like something else."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from games.rules.messages import Message
from leagues.importing.cells import is_figure, plain_heading, read_place, title_in
from leagues.importing.headings import NO_NAME
from leagues.importing.rows import BadCell, Problem, Unreadable, excerpt
from leagues.importing.told import ColumnRole

VALUES_SHOWN = 4
FEWEST_COUNTED = 3

Cells = Mapping[str, str]
"""The cells of one row that may be places, by their column's key."""


class Column(NamedTuple):
    key: str
    heading: str
    values: Sequence[str]
    """Its first few."""
    role: ColumnRole | None


class ColumnsUnsure(Unreadable):
    """The reader must be told the ``ColumnRole`` of these columns."""

    def __init__(self, columns: Sequence[Column]) -> None:
        causes = (
            Message("The column “{heading}” may not be a player.", heading=excerpt(each.heading))
            for each in columns
        )
        super().__init__(*map(Problem, causes))
        self.columns = columns


def check_columns(columns: Sequence[Column], rows: Sequence[Cells]) -> None:
    unsaid = [column for column in columns if column.role is None]
    others = {column.key for column in columns if column.role is ColumnRole.IGNORED}
    has_titles = len({key for row in rows for key, cell in row.items() if title_in(cell)}) > 1
    others |= {each.key for each in unsaid if _is_note(each.key, rows, has_titles=has_titles)}
    numbers = [
        {key: _number(cell) for key, cell in row.items() if key not in others} for row in rows
    ]
    if unsure := [each for each in unsaid if each.key in others or _is_count(each.key, numbers)]:
        raise ColumnsUnsure(unsure)


def are_rankings(rows: Sequence[Sequence[str]]) -> bool:
    return all(_is_ranking([_number(cell) for cell in row]) for row in rows)


def _is_note(key: str, rows: Sequence[Cells], *, has_titles: bool) -> bool:
    """By its heading, or by holding more words than places. ``#N/A`` is a formula's failure."""
    cells = [row[key] for row in rows if key in row]
    words = [
        cell
        for cell in cells
        if not _number(cell)
        and not cell.startswith("#")
        and any(map(str.isalpha, cell))
        and not is_figure(cell)
        and not (has_titles and title_in(cell))
    ]
    return bool(cells and NO_NAME.fullmatch(plain_heading(key))) or 2 * len(words) > len(cells)


def _is_count(key: str, rows: Sequence[Mapping[str, int]]) -> bool:
    """A player too can come 1st, 2nd and 3rd in turn, so the numbers must also not fit."""
    own = [row for row in rows if key in row]
    numbers = [row[key] for row in own]
    steps = {later - number for number, later in pairwise(numbers)}
    in_turn = steps <= {0, 1} or steps <= {0, -1}
    if len(own) == len(rows) and in_turn and len(set(numbers)) >= FEWEST_COUNTED:
        return max(numbers) > len(set().union(*rows)) or _is_extra(key, own)
    too_high = len(own) > 1 and all(row[key] > len(row) for row in own)
    return (too_high or _never_fits(key, own)) and _is_extra(key, own)


def _never_fits(key: str, rows: Sequence[Mapping[str, int]]) -> bool:
    """Two who play as a pair tie every time as well, but always with each other."""
    if len(rows) < FEWEST_COUNTED or any(_is_ranking([*row.values()]) for row in rows):
        return False

    def tied_in(row: Mapping[str, int]) -> set[str]:
        return {each for each in row if each != key and row[each] == row[key]}

    return all(map(tied_in, rows)) and not set.intersection(*map(tied_in, rows))


def _is_extra(key: str, rows: Sequence[Mapping[str, int]]) -> bool:
    """Whether every row's places are whole without it, and not with it."""
    without = ([number for each, number in row.items() if each != key] for row in rows)
    return all(map(_is_ranking, without)) and not all(_is_ranking([*row.values()]) for row in rows)


def _is_ranking(places: Sequence[int]) -> bool:
    """Such as 1, 2, 2, 4."""
    ordered = sorted(places)
    return len(places) > 1 and all(place == ordered.index(place) + 1 for place in places)


def _number(cell: str) -> int:
    try:
        return int(read_place(cell))
    except BadCell:
        return 0
