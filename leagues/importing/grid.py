"""The rows of a sheet that has its players down the side. Not all of them are players."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal

from games.rules.messages import Message
from leagues.importing.cells import game_called, is_figure, is_no_result, read_score, title_in
from leagues.importing.glossing import label_in_english
from leagues.importing.header import Header, Layout
from leagues.importing.headings import EXTREMES, is_aside
from leagues.importing.rows import BadCell, FileRow, Problem, Unreadable, Worksheet, excerpt
from leagues.importing.sections import Section
from leagues.importing.told import ColumnRole

FEWEST_ADDED = 3
"""Two would take the player who came 3rd for the total of those who came 1st and 2nd."""


def results_in(row: FileRow, header: Header) -> dict[int, str]:
    """The cells of the sessions that the row's player was at, by column."""
    return {
        column: cell.strip()
        for column, (cell, described) in enumerate(zip(row.cells, header.columns, strict=False))
        if described.role is ColumnRole.SESSION and not is_no_result(cell)
    }


def games_row(section: Section) -> FileRow | None:
    """The row next to the dates that names each session's game."""
    if section.header.layout is Layout.GRID:
        for row in (*section.rows[:2], *section.titles[-1:]):
            cells = results_in(row, section.header).values()
            if cells and label_of(row, section.header) == "game":
                return row
            if cells and all(map(game_called, cells)) and not _holds_titles(row, section):
                return row
    return None


def _holds_titles(row: FileRow, section: Section) -> bool:
    """A player who is President every time has a row just like one that names the game."""
    header = section.header
    others = (results_in(each, header).values() for each in section.rows if each is not row)
    return bool(row.cell(header.seats[0].name)) and any(any(map(title_in, each)) for each in others)


def label_of(row: FileRow, header: Header) -> str:
    first = next((cell for cell in row.cells if cell.strip()), "")
    return label_in_english(row.cell(header.seats[0].name) or first, header.row.cells)


def is_summary(row: FileRow, header: Header) -> bool:
    label = label_of(row, header)
    is_named_day = label == "day" and all(map(is_figure, results_in(row, header).values()))
    return label == "table" or (is_aside(label) and not is_named_day)


def worked_out(players: Sequence[FileRow], header: Header) -> Iterator[FileRow]:
    """The rows whose every number follows from the others. Max can be a player, or the highest."""
    named = [row for row in players if label_of(row, header) in EXTREMES][: len(EXTREMES)]
    others = [row for row in players if row not in named]
    for row in named:
        if _follows(row, others, header, max) or _follows(row, others, header, min):
            yield row
    for row in (*others[:1], *others[-1:]):
        if _follows(row, others, header, sum):
            yield row


def _follows(
    row: FileRow,
    players: Sequence[FileRow],
    header: Header,
    formula: Callable[[list[Decimal]], object],
) -> bool:
    """One session is too few to tell a formula from chance."""
    own = results_in(row, header)
    with suppress(BadCell):
        for column, cell in own.items():
            cells = (each.cell(column) for each in players if each is not row)
            others = [_score(each) for each in cells if not is_no_result(each)]
            if len(others) < FEWEST_ADDED or formula(others) != _score(cell):
                return False
        return len(own) > 1 and any(map(_score, own.values()))
    return False


def _score(cell: str) -> Decimal:
    return read_score(cell, signed=True)


def check_for_repeats(sections: Sequence[Section]) -> None:
    """A sheet of places beside one of points would count each session twice."""
    seen: dict[object, Worksheet] = {}
    for section in (each for each in sections if each.header.layout is Layout.GRID):
        header, games = section.header, games_row(section)
        results = frozenset(
            (
                label_of(row, header),
                header.key_of(column),
                games.cell(column) if games else row.cell(header.game) or section.game,
            )
            for row in section.rows
            if not is_summary(row, header)
            for column in results_in(row, header)
        )
        if results and (first := seen.setdefault(results, section.sheet)) is not section.sheet:
            cause = Message(
                "The sheets “{one}” and “{other}” have the same players on the same dates. "
                "Hide the one that is not the results, or put all the sessions on one sheet.",
                one=excerpt(first.name),
                other=excerpt(section.sheet.name),
            )
            raise Unreadable(Problem(cause))
