"""From a sheet's rows, in any layout, to one placing for each player of each session."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from games.rules.messages import Message
from leagues.importing import grid
from leagues.importing.cells import (
    ABSENT,
    game_called,
    has_digit,
    read_game,
    read_name,
    read_table,
    says_absent,
)
from leagues.importing.dates import DateOrder, looks_like_date, readings_of
from leagues.importing.header import NO_HEADER, Header, Layout
from leagues.importing.rows import BadCell, FileRow, Problem, Unreadable, excerpt
from leagues.importing.sections import Section, is_shifted
from leagues.importing.told import ColumnRole
from leagues.names import name_key

MOST_PROBLEMS = 20

_TIE = re.compile(r"(?<=[^\s'=]) *= *(?=\S)")
_LIST = re.compile(r"[/&+,;、・\uff0f]| (?:and|et|und|y) ")

Result = tuple[str, str, str]
"""A name, a place and a score."""


class FilePlacing(NamedTuple):
    row: FileRow
    header: Header
    date: str
    game: str
    table: str
    name: str
    place: str
    score: str = ""
    """Or any number that is not known to be a place."""
    column: int | None = None
    """Its session's, if that is a column."""

    @property
    def session(self) -> str:
        """Tells apart the sessions of one day, game and table, where the layout can."""
        if self.column is not None:
            return f"{self.header.row.key}:{self.column}"
        return "" if self.header.layout is Layout.LONG else self.row.key


@dataclass
class Findings:
    """What a file has yielded so far."""

    placings: list[FilePlacing] = field(default_factory=list)
    dates: dict[str, dict[DateOrder, date]] = field(default_factory=dict)
    date_rows: dict[str, FileRow] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)
    problems: dict[str, Problem] = field(default_factory=dict)

    def add_date(self, text: str, row: FileRow) -> None:
        if text not in self.dates:
            self.dates[text], self.date_rows[text] = readings_of(text), row

    def add_problem(self, cause: Message, row: FileRow, header: Header | None = None) -> None:
        headings = header.row.cells if header and row is not header.row else ()
        self.problems.setdefault(row.key, Problem(cause, row, headings))
        if len(self.problems) == MOST_PROBLEMS:
            more = Message.plural(
                "Reading stopped at {count} problem. There may be more.",
                "Reading stopped at {count} problems. There may be more.",
                MOST_PROBLEMS,
            )
            raise Unreadable(*self.problems.values(), Problem(more))

    def stop_at_problems(self) -> None:
        if self.problems:
            raise Unreadable(*self.problems.values())


def read_section(section: Section, game: str, found: Findings) -> None:
    """``game`` is for a section that names none."""
    header, games = section.header, grid.games_row(section)
    for row in section.titles:
        if _is_result(row, header):
            cause = Message("This result stands above the header. Move it below.")
            found.add_problem(cause, row, header)
        elif header.row is NO_HEADER:
            found.notes.append(
                Message("{row} has no date, and is taken for a title.", row=row.label)
            )
        elif row is not games:
            found.notes.append(
                Message("{row} stands above the header, and is taken for a title.", row=row.label)
            )
    is_grid = header.layout is Layout.GRID
    for row in _players_down(section, games, found) if is_grid else section.rows:
        try:
            if is_shifted(row, section):
                raise BadCell(
                    "It has more cells than the header. Is there a comma inside one of them?"
                )
            own_game = (section.game or game) if header.game is None else row.cell(header.game)
            if is_grid:
                found.placings += list(_across(row, header, games, own_game, found))
            else:
                found.placings += list(_placings_of(row, header, own_game, found))
        except BadCell as error:
            found.add_problem(error.message, row, header)


def check_ties(found: Findings) -> None:
    """In a finishing order, “North / East” would otherwise become one new member."""
    ordered = [each for each in found.placings if each.header.layout is Layout.ORDER]
    names = {name_key(each.name) for each in ordered}
    for placing in ordered:
        parts = [part.strip() for part in _LIST.split(placing.name)]
        if len(parts) > 1 and all(name_key(part) in names for part in parts):
            cause = Message(
                "“{text}” is more than one player. For a tie, write “{tie}”.",
                text=excerpt(placing.name),
                tie=excerpt(" = ".join(parts)),
            )
            found.add_problem(cause, placing.row, placing.header)


def _is_result(row: FileRow, header: Header) -> bool:
    day = row.cell(header.date)
    if header.game is not None:
        return bool(game_called(row.cell(header.game))) and has_digit(day)
    return looks_like_date(day) and sum(map(bool, row.cells)) > 2


def _placings_of(row: FileRow, header: Header, game: str, found: Findings) -> Iterator[FilePlacing]:
    found.add_date(day := row.cell(header.date), row)
    table = read_table(row.cell(header.table)) if header.layout is Layout.LONG else ""
    session = row, header, day, read_game(game), table
    if not (results := list(_RESULTS_IN[header.layout](row, header))):
        raise BadCell("Nobody has a place in this session.")
    for name, place, score in results:
        if not says_absent(place or score):
            yield FilePlacing(*session, read_name(name), place, score)


def _seats(row: FileRow, header: Header) -> Iterator[Result]:
    for seat in header.seats:
        result = row.cell(seat.name), row.cell(seat.place), row.cell(seat.score)
        if header.layout is Layout.LONG or result[0].lower() not in ABSENT:
            yield result
        elif any(cell.lower() not in ABSENT for cell in result):
            raise BadCell("The player’s name is missing.")


def _players(row: FileRow, header: Header) -> Iterator[Result]:
    for column, figure in header.places(row).items():
        if header.columns[column].role is ColumnRole.IGNORED:
            continue
        if not (heading := header.names[column]):
            raise BadCell(
                "“{text}” is in column {number}, which has no name above it.",
                text=excerpt(figure),
                number=column + 1,
            )
        yield heading, "", figure


def _finishers(row: FileRow, header: Header) -> Iterator[Result]:
    for place, column in zip(header.finishing_places, header.finishers, strict=True):
        if (cell := row.cell(column)).lower() not in ABSENT:
            yield from ((name, str(place), "") for name in _TIE.split(cell))


_RESULTS_IN = {
    Layout.LONG: _seats,
    Layout.PAIRS: _seats,
    Layout.WIDE: _players,
    Layout.ORDER: _finishers,
}


def _players_down(section: Section, games: FileRow | None, found: Findings) -> list[FileRow]:
    header, players = section.header, []
    for row in section.rows:
        if row is games or not grid.results_in(row, header):
            continue
        if grid.is_summary(row, header):
            label = excerpt(row.cell(header.seats[0].name) or grid.label_of(row, header))
            found.notes.append(
                Message("{row}, “{name}”, is not read as a player.", row=row.label, name=label)
            )
        else:
            players.append(row)
    for row in grid.worked_out(players, header):
        cause = Message(
            "This row seems to be worked out from the others. Leave it out, or call it “Total”."
        )
        found.add_problem(cause, row, header)
    return players


def _across(
    row: FileRow, header: Header, games: FileRow | None, game: str, found: Findings
) -> Iterator[FilePlacing]:
    name, table = read_name(row.cell(header.seats[0].name)), read_table(row.cell(header.table))
    for column, figure in grid.results_in(row, header).items():
        day, at_fault = header.row.cell(column), header.row
        try:
            found.add_date(day, header.row)
            at_fault = games or row
            played = read_game(games.cell(column) if games else game)
        except BadCell as error:
            cause = Message(
                "In the column “{name}”: {cause}",
                name=excerpt(header.columns[column].heading),
                cause=error.message,
            )
            found.add_problem(cause, at_fault, header)
        else:
            yield FilePlacing(row, header, day, played, table, name, "", figure, column)
