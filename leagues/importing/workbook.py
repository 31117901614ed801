"""Excel workbooks."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple

from leagues.importing.rows import (
    LARGEST_UNPACKED,
    FileRow,
    Problem,
    Unreadable,
    Worksheet,
    check_row_count,
)

LAST_EXCEL_ROW = 1_048_576
UNCALCULATED = "#UNCALCULATED FORMULA"

Numbered = tuple[int, list[str]]

# Streaming, openpyxl says nothing of these: an uncalculated formula or the lower part of a merged
# cell just looks empty, and the rows cannot be counted without parsing them all.
_FORMULA_WITHOUT_VALUE = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_MERGED_DOWNWARDS = re.compile(rb'<mergeCell ref="(([A-Z]+)\d+):\2(\d+)"')
_LAST_VALUE_IN_ROW = re.compile(rb"</(?:v|is)></c>(?:<c [^<>]*/>)*+</row>")

warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(content: bytes) -> list[Worksheet]:
    try:
        with ZipFile(BytesIO(content)) as archive:
            _check_limits(archive)
            book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
            several = len(book.worksheets) > 1
            sheets = [_read_sheet(sheet, archive, several) for sheet in book.worksheets]
    except Unreadable:
        raise
    except Exception as error:
        # A damaged workbook can raise nearly anything, from the archive up to a cell's format.
        cause = "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        raise Unreadable(Problem(cause)) from error
    check_row_count(sum(len(sheet.rows) for sheet in sheets))
    return sheets


def _check_limits(archive: ZipFile) -> None:
    """The sizes can be trusted, because ``zipfile`` never unpacks more than is declared."""
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise Unreadable(Problem("The workbook is larger than 100 MB once unpacked. Split it."))
    parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
    check_row_count(sum(len(_LAST_VALUE_IN_ROW.findall(part)) for part in parts))


def _read_sheet(sheet: Any, archive: ZipFile, named: bool) -> Worksheet:
    xml = archive.read(sheet._worksheet_path)
    formulas: dict[int, list[int]] = defaultdict(list)
    for cell in _FORMULA_WITHOUT_VALUE.findall(xml):
        number, column = coordinate_to_tuple(cell.decode())
        formulas[number].append(column - 1)
    # Some programs declare a smaller area than they fill.
    sheet.reset_dimensions()
    texts = (
        ["" if value is None else _text(value) for value in values]
        for values in sheet.iter_rows(values_only=True)
    )
    rows = []
    for number, cells in _within_bounds(_fill_merged(enumerate(texts, 1), xml)):
        for column in formulas.get(number, ()):
            cells[column] = UNCALCULATED
        if "".join(cells).strip():
            while not cells[-1]:
                cells.pop()
            rows.append(FileRow(number, cells, sheet.title if named else ""))
    return Worksheet(rows, sheet.title, hidden=sheet.sheet_state != "visible")


def _within_bounds(rows: Iterable[Numbered]) -> Iterator[Numbered]:
    """A few bytes can stand for a far-off row or column, or for one long text over and over."""
    size = 0
    for number, cells in rows:
        size += len(cells) + sum(map(len, cells))
        if number > LAST_EXCEL_ROW or size > LARGEST_UNPACKED:
            raise Unreadable(Problem("A sheet is too large. Delete its unused rows and columns."))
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


def _fill_merged(rows: Iterable[Numbered], xml: bytes) -> Iterator[Numbered]:
    """A date that is merged over a session's rows belongs to each of them."""
    starts: dict[int, dict[int, int]] = defaultdict(dict)
    for top, _, bottom in _MERGED_DOWNWARDS.findall(xml):
        number, column = coordinate_to_tuple(top.decode())
        starts[number][column - 1] = int(bottom)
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
