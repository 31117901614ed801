"""Reads a results spreadsheet. It knows no league and no database."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from django.utils import timezone

from games.registry import SPECS
from games.rules.messages import Message
from leagues.importing import explanations
from leagues.importing.cells import read_place, read_score
from leagues.importing.columns import Column, ColumnRole, ColumnRoles, check_columns
from leagues.importing.dates import DateOrder, long_date, settle_order
from leagues.importing.delimited import read_delimited
from leagues.importing.placings import FilePlacing, Findings, read_section
from leagues.importing.rows import (
    BadCell,
    FileRow,
    Problem,
    Unreadable,
    Worksheet,
    check_size,
    excerpt,
)
from leagues.importing.sections import Section, columns_of, sample_of, sections_of
from leagues.names import name_key

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_PLAYERS = 500
TIME_ZONES_AHEAD = timedelta(hours=14)
LONGEST_LIKELY_GAP = timedelta(days=2 * 365)


class FileSession(NamedTuple):
    date: date
    game: str
    places: dict[str, int]
    """By name, best first. Ties share a place: 1, 2, 2, 4."""
    scores: dict[str, Decimal]
    row: FileRow
    season: str = ""

    @property
    def game_name(self) -> str:
        return SPECS[self.game].rules.name


@dataclass(frozen=True)
class Reading:
    sessions: list[FileSession]
    """By date, and within a day as the file has them."""
    names: list[str]
    notes: list[Message]
    """What was assumed or passed over, for a person to check."""
    columns: list[Column]


def read_results(content: bytes, order: DateOrder | None = None) -> Reading:
    """Every session in the file, or ``Unreadable``."""
    return read_sheets(sheets_in(content), order, {})


def read_sheets(
    sheets: Sequence[Worksheet], order: DateOrder | None, roles: ColumnRoles
) -> Reading:
    found = Findings()
    sections = _sections(sheets, found)
    columns = columns_of(sections, roles)
    check_columns(columns, sample_of(sections))
    for column in columns:
        if column.role is ColumnRole.IGNORED:
            found.notes.append(
                Message(
                    "The column “{heading}” is not read as a player.",
                    heading=excerpt(column.heading),
                )
            )
    for section in sections:
        read_section(section, roles, found)
    found.stop_at_problems()
    if not found.placings:
        raise Unreadable(Problem(Message("The file has a header, but no results below it.")))

    spellings: dict[str, str] = {}
    for placing in found.placings:
        spellings.setdefault(name_key(placing.name), placing.name)
    groups = _group(found, settle_order(found.dates, found.date_rows, order))
    sessions = [_session(day, placings, spellings, found) for day, placings in groups]
    found.stop_at_problems()
    sessions.sort(key=lambda session: session.date)
    notes = [*_notes_on_gaps(sessions), *found.notes]
    return Reading(sessions, list(spellings.values()), notes, columns)


def sheets_in(content: bytes, encoding: str = "") -> list[Worksheet]:
    check_size(len(content))
    if content.startswith(OLD_OFFICE):
        cause = Message(
            "This is an old xls workbook, or one with a password. Save it as xlsx or CSV."
        )
        raise Unreadable(Problem(cause))
    if content.startswith(ZIP):
        # Loading openpyxl would add a fifth of a second to every start of the site.
        from leagues.importing.workbook import read_workbook

        return read_workbook(content)
    return [read_delimited(content, encoding)]


def _sections(sheets: Sequence[Worksheet], found: Findings) -> list[Section]:
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise Unreadable(Problem(Message("The file is empty.")))
    sections = []
    for sheet in filled:
        if own := sections_of(sheet):
            sections += own
        else:
            found.notes.append(explanations.sheet_passed_over(sheet))
    if not sections:
        cause = Message(
            "There is no header here or below: a row with the columns “date” and “game”."
        )
        raise Unreadable(Problem(cause, filled[0].rows[0]))
    return sections


def _group(found: Findings, order: DateOrder) -> list[tuple[date, list[FilePlacing]]]:
    groups: dict[tuple[date, str, str, str], list[FilePlacing]] = defaultdict(list)
    today = (timezone.now() + TIME_ZONES_AHEAD).date()
    for placing in found.placings:
        if not (day := found.dates[placing.date].get(order)):
            found.add_problem(
                explanations.date_out_of_order(placing.date, order), placing.row, placing.header
            )
        elif day > today:
            cause = Message("{day} is still to come. Correct the date.", day=long_date(day))
            found.add_problem(cause, placing.row, placing.header)
        else:
            own_row = placing.row.key if placing.header.is_wide else ""
            groups[day, placing.game, placing.table, own_row].append(placing)
    found.stop_at_problems()
    return [(key[0], placings) for key, placings in groups.items()]


def _notes_on_gaps(sessions: Sequence[FileSession]) -> list[Message]:
    """A slip such as 2006 for 2026 is still a date, so it can only be pointed out."""
    return [
        Message(
            "{row}: Nothing follows {day} until {year}. Is the year right?",
            row=session.row.label,
            day=long_date(session.date),
            year=later.date.year,
        )
        for session, later in pairwise(sessions)
        if later.date - session.date > LONGEST_LIKELY_GAP
    ]


def _session(
    day: date, placings: Sequence[FilePlacing], spellings: Mapping[str, str], found: Findings
) -> FileSession:
    first = placings[0]
    by_score = not any(placing.place for placing in placings) and any(
        placing.score for placing in placings
    )
    rows: dict[str, FileRow] = {}
    figures, scores = {}, {}
    for placing in placings:
        name = spellings[name_key(placing.name)]
        try:
            if name in rows:
                raise BadCell(explanations.player_twice(name, placing, rows[name]))
            rows[name] = placing.row
            figures[name] = _figure(placing, by_score)
        except BadCell as error:
            cause = error.message
            if placing.header.is_wide:
                cause = Message("In the column “{name}”: {cause}", name=excerpt(name), cause=cause)
            found.add_problem(cause, placing.row, placing.header)
        if placing.score and SPECS[placing.game].has_scores:
            # Beside a place, a score is only an extra column.
            with suppress(BadCell):
                scores[name] = read_score(placing.score)
    if len(placings) == 1:
        found.add_problem(explanations.only_player(first), first.row, first.header)
    if len(rows) > MOST_PLAYERS:
        cause = Message.plural(
            "This session has over {count} player.",
            "This session has over {count} players.",
            MOST_PLAYERS,
        )
        found.add_problem(cause, first.row, first.header)
    places = _ranked(figures)
    if len(scores) == len(places) and _ranked(scores) != places:
        found.notes.append(
            Message(
                "{row}: places and scores disagree, and the places are used.", row=first.row.label
            )
        )
    season = first.row.cell(first.header.season)
    return FileSession(day, first.game, places, scores, first.row, season)


def _figure(placing: FilePlacing, by_score: bool) -> Decimal:
    if not by_score:
        return read_place(placing.place)
    if not SPECS[placing.game].has_scores:
        raise BadCell(explanations.needs_a_place(placing.game))
    return read_score(placing.score)


def _ranked(figures: Mapping[str, Decimal]) -> dict[str, int]:
    ordered = sorted(figures.values())
    best_first = sorted(figures, key=lambda name: (figures[name], name))
    return {name: bisect_left(ordered, figures[name]) + 1 for name in best_first}
