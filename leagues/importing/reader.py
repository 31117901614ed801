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

from leagues.importing.cells import read_place, read_score
from leagues.importing.columns import Column, ColumnRole, ColumnRoles, check_columns
from leagues.importing.dates import DateOrder, in_words, settle_order
from leagues.importing.delimited import read_delimited
from leagues.importing.entries import Findings, Placing, read_section
from leagues.importing.rows import (
    BadCell,
    FileRow,
    Problem,
    Unreadable,
    Worksheet,
    check_size,
    quoted,
)
from leagues.importing.sections import Section, columns_of, sample_of, sections_of
from leagues.names import name_key

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_PLAYERS = 500
SCORED_GAME = "abroasta"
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


@dataclass(frozen=True)
class Reading:
    sessions: list[FileSession]
    """By date, and within a day as the file has them."""
    names: list[str]
    notes: list[str]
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
            found.notes.append(f"The column {quoted(column.heading)} is not read as a player.")
    for section in sections:
        read_section(section, roles, found)
    found.stop_at_problems()
    if not found.entries:
        raise Unreadable(Problem("The file has a header, but no results below it."))

    spellings: dict[str, str] = {}
    for entry in found.entries:
        spellings.setdefault(name_key(entry.name), entry.name)
    groups = _group(found, settle_order(found.dates, found.date_rows, order))
    sessions = [_session(day, entries, spellings, found) for day, entries in groups]
    found.stop_at_problems()
    sessions.sort(key=lambda session: session.date)
    notes = [*_notes_on_gaps(sessions), *found.notes]
    return Reading(sessions, list(spellings.values()), notes, columns)


def sheets_in(content: bytes, encoding: str = "") -> list[Worksheet]:
    check_size(len(content))
    if content.startswith(OLD_OFFICE):
        cause = "This is an old xls workbook, or one with a password. Save it as xlsx or CSV."
        raise Unreadable(Problem(cause))
    if content.startswith(ZIP):
        # Loading openpyxl would add a fifth of a second to every start of the site.
        from leagues.importing.workbook import read_workbook

        return read_workbook(content)
    return [read_delimited(content, encoding)]


def _sections(sheets: Sequence[Worksheet], found: Findings) -> list[Section]:
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise Unreadable(Problem("The file is empty."))
    sections = []
    for sheet in filled:
        if own := sections_of(sheet):
            sections += own
        else:
            reason = "is hidden" if sheet.hidden else "has no “date” and “game” header"
            found.notes.append(f"The sheet {quoted(sheet.name)} {reason}, and is not read.")
    if not sections:
        cause = "There is no header here or below: a row with the columns “date” and “game”."
        raise Unreadable(Problem(cause, filled[0].rows[0]))
    return sections


def _group(found: Findings, order: DateOrder) -> list[tuple[date, list[Placing]]]:
    groups: dict[tuple[date, str, str, str], list[Placing]] = defaultdict(list)
    today = (timezone.now() + TIME_ZONES_AHEAD).date()
    for entry in found.entries:
        if not (day := found.dates[entry.date].get(order)):
            first = "day" if order is DateOrder.DAY_FIRST else "month"
            cause = f"{quoted(entry.date)} is not a date if, as elsewhere, the {first} comes first."
            found.add_problem(cause, entry.row, entry.header)
        elif day > today:
            cause = f"{in_words(day)} is still to come. Correct the date."
            found.add_problem(cause, entry.row, entry.header)
        else:
            own_row = entry.row.key if entry.header.is_wide else ""
            groups[day, entry.game, entry.table, own_row].append(entry)
    found.stop_at_problems()
    return [(key[0], entries) for key, entries in groups.items()]


def _notes_on_gaps(sessions: Sequence[FileSession]) -> list[str]:
    """A slip such as 2006 for 2026 is still a date, so it can only be pointed out."""
    return [
        f"{session.row}: Nothing follows {in_words(session.date)} until {later.date.year}. "
        "Is the year right?"
        for session, later in pairwise(sessions)
        if later.date - session.date > LONGEST_LIKELY_GAP
    ]


def _session(
    day: date, entries: Sequence[Placing], spellings: Mapping[str, str], found: Findings
) -> FileSession:
    first = entries[0]
    by_score = not any(entry.place for entry in entries) and any(entry.score for entry in entries)
    rows: dict[str, FileRow] = {}
    figures, scores = {}, {}
    for entry in entries:
        name = spellings[name_key(entry.name)]
        try:
            if name in rows:
                raise BadCell(_twice(name, entry, rows[name]))
            rows[name] = entry.row
            figures[name] = _figure(entry, by_score)
        except BadCell as error:
            whose = f"In the column {quoted(name)}: " if entry.header.is_wide else ""
            found.add_problem(f"{whose}{error}", entry.row, entry.header)
        if entry.score and entry.game == SCORED_GAME:
            # Beside a place, a score is only an extra column.
            with suppress(BadCell):
                scores[name] = read_score(entry.score)
    if len(entries) == 1:
        found.add_problem(_alone(first), first.row, first.header)
    if len(rows) > MOST_PLAYERS:
        found.add_problem(f"This session has over {MOST_PLAYERS} players.", first.row, first.header)
    places = _ranked(figures)
    if len(scores) == len(places) and _ranked(scores) != places:
        found.notes.append(f"{first.row}: places and scores disagree, and the places are used.")
    season = first.row.cell(first.header.season)
    return FileSession(day, first.game, places, scores, first.row, season)


def _figure(entry: Placing, by_score: bool) -> Decimal:
    if not by_score:
        return read_place(entry.place)
    if entry.game != SCORED_GAME:
        raise BadCell("President needs a place. Only Abroasta can go by score.")
    return read_score(entry.score)


def _alone(entry: Placing) -> str:
    cause = f"{quoted(entry.name)} is the only player in this session, which needs two or more."
    if entry.header.is_wide:
        return cause
    table = f" and the table {quoted(entry.table)}" if entry.table else ", with no table"
    return f"{cause} No other row has this date and game{table}."


def _twice(name: str, entry: Placing, earlier: FileRow) -> str:
    if entry.header.is_wide:
        return "They are in this session twice, because two columns have that name."
    return (
        f"{quoted(name)} is in this session twice (see {str(earlier).replace('Row', 'row', 1)}). "
        "If there were two sessions that day, number them in a “table” column."
    )


def _ranked(figures: Mapping[str, Decimal]) -> dict[str, int]:
    ordered = sorted(figures.values())
    best_first = sorted(figures, key=lambda name: (figures[name], name))
    return {name: bisect_left(ordered, figures[name]) + 1 for name in best_first}
