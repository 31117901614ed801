"""Finds each header in a file, with the rows that stand below it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from leagues.importing.cells import has_digit
from leagues.importing.columns import VALUES_SHOWN, Cells, Column, ColumnRoles
from leagues.importing.header import UNNAMED, Header, column_label, is_header
from leagues.importing.rows import (
    ROWS_BEFORE_HEADER,
    BadCell,
    FileRow,
    Problem,
    Unreadable,
    Worksheet,
)

ROWS_SAMPLED = 200


class Section(NamedTuple):
    sheet: Worksheet
    header: Header
    rows: list[FileRow]
    titles: Sequence[FileRow] = ()
    """What stands above a sheet's first header."""


def sections_of(sheet: Worksheet) -> list[Section]:
    """There are none if the sheet is hidden, or has no header near its top."""
    top = enumerate(sheet.rows[:ROWS_BEFORE_HEADER])
    start = next((index for index, row in top if is_header(row)), None)
    if sheet.hidden or start is None:
        return []
    sections = [Section(sheet, _header(sheet.rows[start]), [], sheet.rows[:start])]
    for row in sheet.rows[start + 1 :]:
        if not has_digit(row.cell(sections[-1].header.date)) and is_header(row):
            sections.append(Section(sheet, _header(row), []))
        else:
            sections[-1].rows.append(row)
    return sections


def columns_of(sections: Sequence[Section], roles: ColumnRoles) -> list[Column]:
    """Those that are players unless someone says otherwise."""
    headings: dict[str, str] = {}
    for section in sections:
        for column, name in section.header.names.items():
            if name:
                headings.setdefault(section.header.key_of(column), name)
    values: dict[str, list[str]] = {key: [] for key in headings}
    for row in sample_of(sections):
        for key, cell in row.items():
            values.setdefault(key, []).append(cell)
    for key in values.keys() - headings.keys():
        headings[key] = column_label(int(key.removeprefix(UNNAMED)))
    return [
        Column(key, headings[key], cells[:VALUES_SHOWN], roles.get(key))
        for key, cells in values.items()
    ]


def sample_of(sections: Sequence[Section]) -> list[Cells]:
    return list(islice(_session_rows(sections), ROWS_SAMPLED))


def _session_rows(sections: Sequence[Section]) -> Iterator[Cells]:
    for section in sections:
        header = section.header
        for row in section.rows if header.is_wide else ():
            if has_digit(row.cell(header.date)) and not is_shifted(row, section):
                yield {header.key_of(column): cell for column, cell in header.places(row).items()}


def is_shifted(row: FileRow, section: Section) -> bool:
    """In delimited text, a stray separator pushes cells past the end of the header."""
    beyond = row.cells[len(section.header.row.cells) :]
    return section.sheet.delimited and bool("".join(beyond).strip())


def _header(row: FileRow) -> Header:
    try:
        return Header.parse(row)
    except BadCell as error:
        raise Unreadable(Problem(error.message, row)) from None
