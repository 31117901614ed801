"""What each column of a sheet holds, and so which layout the sheet has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from games.rules.messages import Message
from leagues.importing.cells import is_no_result
from leagues.importing.guessing import Guess, Sample, guess_roles, with_titles_as_places
from leagues.importing.headings import RANK, finish_in, headings_of, is_header, number_in
from leagues.importing.rows import FileRow
from leagues.importing.told import ColumnRole, ColumnRoles, Told
from leagues.importing.vocabulary import MIDDLE
from leagues.names import name_key

UNNAMED = "column "
VALUES_SAMPLED = 200
NO_HEADER = FileRow(0, ())
LABELS = (ColumnRole.DATE, ColumnRole.GAME, ColumnRole.TABLE, ColumnRole.SEASON)


class Layout(Enum):
    LONG = auto()
    """A row for each player."""
    WIDE = auto()
    """A row for each session, and a column for each player."""
    ORDER = auto()
    PAIRS = auto()
    GRID = auto()
    """A row for each player, and a column for each session."""


# The roles that can stand together. Where a person's answers fit several, the guess decides.
_FAMILIES = (
    {ColumnRole.NAME, ColumnRole.PLACE, ColumnRole.SCORE},
    {ColumnRole.NAME, ColumnRole.SESSION},
    {ColumnRole.FINISHER},
    {ColumnRole.PLAYER},
)
_RESULTS = set().union(*_FAMILIES)


class HeaderColumn(NamedTuple):
    key: str
    """Its heading, or its number if it has none."""
    heading: str
    sample: Sample
    guess: ColumnRole
    role: ColumnRole
    sure: bool
    said: bool


class Seat(NamedTuple):
    """The columns of one player's result."""

    name: int
    place: int | None
    score: int | None


def column_label(number: int) -> Message:
    """For a column with no heading."""
    return Message("Column {number}", number=number)


def key_for(row: FileRow, column: int) -> str:
    return name_key(row.cell(column)) or f"{UNNAMED}{column + 1}"


@dataclass(frozen=True)
class Header:
    row: FileRow
    """``NO_HEADER`` if the sheet has none."""
    columns: Sequence[HeaderColumn]

    def having(self, role: ColumnRole) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.role is role]

    @cached_property
    def layout(self) -> Layout:
        if self.having(ColumnRole.SESSION):
            return Layout.GRID
        if self.having(ColumnRole.FINISHER):
            return Layout.ORDER
        if names := self.having(ColumnRole.NAME):
            return Layout.PAIRS if names[1:] else Layout.LONG
        return Layout.WIDE

    @property
    def is_wide(self) -> bool:
        return self.layout is Layout.WIDE

    @cached_property
    def date(self) -> int | None:
        return next(iter(self.having(ColumnRole.DATE)), None)

    @cached_property
    def game(self) -> int | None:
        return next(iter(self.having(ColumnRole.GAME)), None)

    @cached_property
    def table(self) -> int | None:
        return next(iter(self.having(ColumnRole.TABLE)), None)

    @cached_property
    def season(self) -> int | None:
        return next(iter(self.having(ColumnRole.SEASON)), None)

    @cached_property
    def seats(self) -> list[Seat]:
        """The first name goes with the first place and score, unless their headings number them."""
        roles = (ColumnRole.NAME, ColumnRole.PLACE, ColumnRole.SCORE)
        each = [self._by_heading(role, map(number_in, self._headings(role))) for role in roles]
        return [Seat(*columns) for columns in zip_longest(*each)]

    @cached_property
    def finishers(self) -> list[int]:
        """From left to right, unless each has a heading such as “3rd”."""
        role = ColumnRole.FINISHER
        return self._by_heading(role, map(finish_in, self._headings(role)))

    @cached_property
    def finishing_places(self) -> list[int]:
        """Those of the ``finishers``. Columns under “Normal” tie, as that title gives no order."""
        places: list[int] = []
        finishes = [finish_in(self.columns[each].sample.heading) for each in self.finishers]
        for index, finish in enumerate(finishes):
            is_tied = index and finish == finishes[index - 1] == MIDDLE
            places.append(places[-1] if is_tied else index + 1)
        return places

    @cached_property
    def rank_yields(self) -> bool:
        """Beside a score, a “rank” may be the player's standing in the league."""
        places = [self.columns[each] for each in self.having(ColumnRole.PLACE)]
        is_guessed_rank = [(each.sample.heading, each.said) for each in places] == [(RANK, False)]
        return is_guessed_rank and self._headings(ColumnRole.SCORE) == ["score"]

    @cached_property
    def names(self) -> dict[int, str]:
        """In the wide layout, the columns that may hold places. One with no heading has no name."""
        return {
            index: self.row.cell(index)
            for index, each in enumerate(self.columns if self.is_wide else ())
            if each.role is ColumnRole.PLAYER
            or (each.guess, each.role) == (ColumnRole.PLAYER, ColumnRole.IGNORED)
        }

    def key_of(self, column: int) -> str:
        return self.columns[column].key

    def places(self, row: FileRow) -> dict[int, str]:
        """In the wide layout, the cells of those who played, by column."""
        return {
            column: place
            for column, cell in enumerate(row.cells)
            if column in self.names and not is_no_result(place := cell.strip())
        }

    def _headings(self, role: ColumnRole) -> list[str]:
        return [self.columns[each].sample.heading for each in self.having(role)]

    def _by_heading(self, role: ColumnRole, numbers: Iterable[int]) -> list[int]:
        numbered = sorted(zip(numbers, self.having(role), strict=True))
        if all(number for number, _ in numbered):
            return [column for _, column in numbered]
        return self.having(role)


def columns_under(
    row: FileRow, rows: Iterable[FileRow], told: Told, *, dates_across: bool
) -> list[HeaderColumn]:
    """Each column as it was said to be, or else as it is guessed to be."""
    samples = _samples(row, rows)
    guesses = guess_roles(samples, dates_across=dates_across, is_ours=is_header(row))
    keys = [key_for(row, index) for index in range(len(samples))]
    said = {key: told.columns[key] for key in keys if key in told.columns}
    possible = _possible_beside(said, guesses)
    columns = []
    for index, (key, sample, guess) in enumerate(zip(keys, samples, guesses, strict=True)):
        role, sure = guess if guess.role in possible else Guess(ColumnRole.IGNORED, guess.sure)
        if role is ColumnRole.PLAYER:
            role = told.players.get(key, role)
        heading = row.cell(index) or column_label(index + 1)
        is_said = key in said
        role = said.get(key, role)
        columns.append(
            HeaderColumn(key, heading, sample, guess.role, role, sure or is_said, is_said)
        )
    return columns


def _samples(header: FileRow, rows: Iterable[FileRow]) -> list[Sample]:
    """All the rows are looked at, since a sixth player may first come in the last of them."""
    values: list[list[str]] = []
    for row in rows:
        values += ([] for _ in range(len(row.cells) - len(values)))
        for kept, cell in zip(values, row.cells, strict=False):
            if len(kept) < VALUES_SAMPLED and not is_no_result(cell):
                kept.append(cell.strip())
    pairs = zip_longest(headings_of(header), values, fillvalue="")
    samples = [Sample(str(heading), cells) for heading, cells in pairs]
    return with_titles_as_places(samples)


def _possible_beside(said: ColumnRoles, guesses: Sequence[Guess]) -> set[ColumnRole]:
    """A guess gives way to an answer: to another date column, say, or to another layout."""
    answers, guessed = set(said.values()), {guess.role for guess in guesses}
    fitting = [family for family in _FAMILIES if answers & _RESULTS <= family]
    family = max(fitting, key=lambda each: len(each & guessed), default=_RESULTS)
    return family | set(LABELS) - answers
