"""Excel workbooks. openpyxl streams the values, and calamine reads which cells are merged.

Neither does both. openpyxl knows of merged cells only if it holds every cell in memory, and
calamine takes an error such as ``#N/A`` for an empty cell, and so for an absent player.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from games.rules.messages import Message
from leagues.importing.rows import (
    LARGEST_UNPACKED,
    FileRow,
    Problem,
    Unreadable,
    Worksheet,
    check_row_count,
)

LAST_EXCEL_ROW = 1_048_576

NumberedRow = tuple[int, list[str]]
CellRange = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first and last cells, counted from 0."""

# These two are in the xlsx standard's own terms. To a library, a formula that was never calculated
# looks empty, and the rows cannot be counted without parsing them all.
_FORMULA_WITHOUT_VALUE = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_LAST_VALUE_IN_ROW = re.compile(rb"</(?:v|is)></c>(?:<c [^<>]*/>)*+</row>")

warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(content: bytes) -> list[Worksheet]:
    try:
        with ZipFile(BytesIO(content)) as archive:
            _check_limits(archive)
            sheets = _read_sheets(archive)
    except Unreadable:
        raise
    except Exception as error:
        # A damaged workbook can raise nearly anything, from the archive up to a cell's format.
        cause = Message(
            "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        )
        raise Unreadable(Problem(cause)) from error
    check_row_count(sum(len(sheet.rows) for sheet in sheets))
    return sheets


def _check_limits(archive: ZipFile) -> None:
    """The sizes can be trusted, because ``zipfile`` never unpacks more than is declared."""
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        cause = Message("The workbook is larger than 100 MB once unpacked. Split it.")
        raise Unreadable(Problem(cause))
    parts = map(archive.read, archive.infolist())
    check_row_count(sum(len(_LAST_VALUE_IN_ROW.findall(part)) for part in parts))


def _read_sheets(archive: ZipFile) -> list[Worksheet]:
    outline = _outline_of(archive)
    copy = _copy_of(archive, _mark_uncalculated)
    book = load_workbook(copy, read_only=True, data_only=True, keep_links=False)
    sheets = []
    for sheet in book.worksheets:
        merged = outline.get_sheet_by_name(sheet.title).merged_cell_ranges if outline else None
        sheets.append(_read_sheet(sheet, merged or [], named=len(book.worksheets) > 1))
    return sheets


def _outline_of(archive: ZipFile) -> CalamineWorkbook | None:
    """The workbook without its cells, if any of them are merged.

    Given cells, calamine fills the rectangle round them: half a gigabyte for one that lies far off.
    """
    if not any(b"mergeCell" in archive.read(part) for part in archive.infolist()):
        return None
    return CalamineWorkbook.from_filelike(_copy_of(archive, _without_cells))


def _copy_of(archive: ZipFile, edit: Callable[[bytes], bytes]) -> BytesIO:
    with ZipFile(saved := BytesIO(), "w") as copy:
        for part in archive.infolist():
            copy.writestr(part.filename, edit(archive.read(part)))
    saved.seek(0)
    return saved


def _without_cells(xml: bytes) -> bytes:
    start, end = xml.find(b"sheetData"), xml.rfind(b"sheetData")
    return xml if start == end else xml[:start] + b"sheetData/" + xml[end + len(b"sheetData") :]


def _mark_uncalculated(xml: bytes) -> bytes:
    """Gives each such formula an error for its value."""
    return _FORMULA_WITHOUT_VALUE.sub(rb'<c r="\1" t="e"><v>#UNCALCULATED FORMULA</v></c>', xml)


def _read_sheet(sheet: Any, merged: Iterable[CellRange], *, named: bool) -> Worksheet:
    # Some programs declare a smaller area than they fill.
    sheet.reset_dimensions()
    texts = (
        ["" if value is None else _text(value) for value in values]
        for values in sheet.iter_rows(values_only=True)
    )
    rows = []
    for number, cells in _within_bounds(_fill_merged(enumerate(texts, 1), merged)):
        if "".join(cells).strip():
            while not cells[-1]:
                cells.pop()
            rows.append(FileRow(number, cells, sheet.title if named else ""))
    return Worksheet(rows, sheet.title, hidden=sheet.sheet_state != "visible")


def _within_bounds(rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
    """A few bytes can stand for a far-off row or column, or for one long text over and over."""
    size = 0
    for number, cells in rows:
        size += len(cells) + sum(map(len, cells))
        if number > LAST_EXCEL_ROW or size > LARGEST_UNPACKED:
            cause = Message("A sheet is too large. Delete its unused rows and columns.")
            raise Unreadable(Problem(cause))
        yield number, cells


def _text(value: object) -> str:
    match value:
        case datetime():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case float() if value.is_integer():
            return str(int(value))
        case float():
            # Six decimals cannot be mistaken for a group of thousands.
            return f"{value:f}"
    return str(value)


def _fill_merged(rows: Iterable[NumberedRow], merged: Iterable[CellRange]) -> Iterator[NumberedRow]:
    """A date that is merged over a session's rows belongs to each of them."""
    starts: dict[int, dict[int, int]] = defaultdict(dict)
    for (top, left), (bottom, right) in merged:
        if left == right:
            starts[top + 1][left] = bottom + 1
    running: dict[int, tuple[str, int]] = {}
    for number, cells in rows:
        if any(cells):
            running = {column: run for column, run in running.items() if run[1] >= number}
            for column, (text, _) in running.items():
                cells.extend([""] * (column + 1 - len(cells)))
                cells[column] = text
            for column, last in starts.get(number, {}).items():
                if column < len(cells):
                    running[column] = cells[column], last
        yield number, cells
