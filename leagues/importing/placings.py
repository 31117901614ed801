"""From a sheet's rows, in either layout, to one placing for each player of each session."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from games.rules.messages import Message
from leagues.importing.cells import game_called, has_digit, read_game, read_name, read_table
from leagues.importing.columns import ColumnRole, ColumnRoles
from leagues.importing.dates import DateOrder, readings_of
from leagues.importing.header import Header
from leagues.importing.rows import BadCell, FileRow, Problem, Unreadable, excerpt
from leagues.importing.sections import Section, is_shifted

MOST_PROBLEMS = 20


class FilePlacing(NamedTuple):
    row: FileRow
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

    placings: list[FilePlacing] = field(default_factory=list)
    dates: dict[str, dict[DateOrder, date]] = field(default_factory=dict)
    date_rows: dict[str, FileRow] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)
    problems: dict[str, Problem] = field(default_factory=dict)

    def add_problem(self, cause: Message, row: FileRow, header: Header | None = None) -> None:
        headings = header.row.cells if header else ()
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


def read_section(section: Section, roles: ColumnRoles, found: Findings) -> None:
    header = section.header
    for row in section.titles:
        if game_called(row.cell(header.game)) and has_digit(row.cell(header.date)):
            cause = Message("This result stands above the header. Move it below.")
            found.add_problem(cause, row, header)
        else:
            found.notes.append(
                Message("{row} stands above the header, and is taken for a title.", row=row.label)
            )
    for row in section.rows:
        try:
            found.placings += list(_placings_of(row, section, roles, found))
        except BadCell as error:
            found.add_problem(error.message, row, header)


def _placings_of(
    row: FileRow, section: Section, roles: ColumnRoles, found: Findings
) -> Iterator[FilePlacing]:
    header = section.header
    if is_shifted(row, section):
        raise BadCell("It has more cells than the header. Is there a comma inside one of them?")
    day = row.cell(header.date)
    if day not in found.dates:
        found.dates[day], found.date_rows[day] = readings_of(day), row
    session = row, header, day, read_game(row.cell(header.game))
    if not header.is_wide:
        name = read_name(row.cell(header.player))
        table = read_table(row.cell(header.table))
        yield FilePlacing(*session, table, name, row.cell(header.place), row.cell(header.score))
        return
    places = {
        column: place
        for column, place in header.places(row).items()
        if roles.get(header.key_of(column)) is not ColumnRole.IGNORED
    }
    if not places:
        raise BadCell("Nobody has a place in this session.")
    for column, place in places.items():
        if not (heading := header.names.get(column)):
            raise BadCell(
                "“{text}” is in column {number}, which has no name above it.",
                text=excerpt(place),
                number=column + 1,
            )
        yield FilePlacing(*session, "", read_name(heading), place)
