"""From a sheet's rows, in either layout, to one entry for each player of each session."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from leagues.importing.cells import (
    ABSENT,
    GAME_NAMES,
    name_key,
    read_game,
    read_name,
    read_table,
)
from leagues.importing.dates import Order, readings_of
from leagues.importing.header import Header, is_header
from leagues.importing.rows import (
    ROWS_BEFORE_HEADER,
    BadCell,
    Problem,
    Row,
    Sheet,
    Unreadable,
    quoted,
)

MOST_PROBLEMS = 20


class Entry(NamedTuple):
    row: Row
    header: Header
    date: str
    game: str
    table: str
    name: str
    place: str
    score: str = ""


@dataclass
class Findings:
    """What a file has yielded so far."""

    entries: list[Entry] = field(default_factory=list)
    dates: dict[str, dict[Order, date]] = field(default_factory=dict)
    date_rows: dict[str, Row] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: dict[str, Problem] = field(default_factory=dict)

    def complain(self, cause: object, row: Row, header: Header | None = None) -> None:
        headings = header.row.cells if header else ()
        self.problems.setdefault(row.key, Problem(str(cause), row, headings))
        if len(self.problems) == MOST_PROBLEMS:
            more = Problem(f"Reading stopped at {MOST_PROBLEMS} problems. There may be more.")
            raise Unreadable(*self.problems.values(), more)

    def stop_at_problems(self) -> None:
        if self.problems:
            raise Unreadable(*self.problems.values())


def header_index(sheet: Sheet) -> int | None:
    top = enumerate(sheet.rows[:ROWS_BEFORE_HEADER])
    return next((index for index, row in top if is_header(row)), None)


def read_sheet(sheet: Sheet, start: int, found: Findings) -> None:
    header = _parse_header(sheet.rows[start], found)
    for row in sheet.rows[:start]:
        if name_key(row.cell(header.game)) in GAME_NAMES and _has_digit(row.cell(header.date)):
            found.complain("This result stands above the header. Move it below.", row, header)
        else:
            found.notes.append(f"{row} stands above the header, and is taken for a title.")
    for row in sheet.rows[start + 1 :]:
        if not _has_digit(row.cell(header.date)) and is_header(row):
            header = _parse_header(row, found)
            continue
        try:
            found.entries += list(_entries_of(row, header, sheet, found))
        except BadCell as error:
            found.complain(error, row, header)


def _parse_header(row: Row, found: Findings) -> Header:
    try:
        return Header.parse(row)
    except BadCell as error:
        raise Unreadable(*found.problems.values(), Problem(str(error), row)) from None


def _entries_of(row: Row, header: Header, sheet: Sheet, found: Findings) -> Iterator[Entry]:
    if sheet.delimited and "".join(row.cells[len(header.row.cells) :]).strip():
        raise BadCell("It has more cells than the header. Is there a comma inside one of them?")
    day = row.cell(header.date)
    if day not in found.dates:
        found.dates[day], found.date_rows[day] = readings_of(day), row
    session = row, header, day, read_game(row.cell(header.game))
    if not header.is_wide:
        name = read_name(row.cell(header.player), sheet.encoding_assumed)
        table = read_table(row.cell(header.table))
        yield Entry(*session, table, name, row.cell(header.place), row.cell(header.score))
        return
    places = {
        column: place
        for column, cell in enumerate(row.cells)
        if (column in header.names or column >= len(header.row.cells))
        and (place := cell.strip()).lower() not in ABSENT
    }
    if not places:
        raise BadCell("Nobody has a place in this session.")
    for column, place in places.items():
        if not (heading := header.names.get(column)):
            raise BadCell(f"{quoted(place)} is in column {column + 1}, which has no name above it.")
        yield Entry(*session, "", read_name(heading, sheet.encoding_assumed), place)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
