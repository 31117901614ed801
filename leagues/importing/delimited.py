"""CSV and TSV, in the encodings and dialects that spreadsheets save."""

import codecs
import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice

from leagues.importing.header import is_header
from leagues.importing.rows import (
    ROWS_BEFORE_HEADER,
    Problem,
    Row,
    Sheet,
    Unreadable,
    check_row_count,
)

DELIMITERS = ",;\t|"
# UTF-32 comes first, because one of its marks begins with one of UTF-16's.
MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8": (codecs.BOM_UTF8,),
}
ASSUMED_ENCODING = "windows-1252"
DOS_END_OF_FILE = "\x1a"


def read_delimited(content: bytes) -> Sheet:
    encoding = _encoding_of(content)
    text = _decode(content, encoding).replace("\ufeff", "").removesuffix(DOS_END_OF_FILE)
    if "\0" in text:
        raise Unreadable(Problem("This is not a spreadsheet. Save it as CSV or xlsx."))
    lines = StringIO(text, newline=None).readlines()
    rows = []
    for row in _rows(lines, _delimiter_of(lines)):
        rows.append(row)
        check_row_count(len(rows))
    return Sheet(rows, delimited=True, encoding_assumed=encoding == ASSUMED_ENCODING)


def _encoding_of(content: bytes) -> str:
    for encoding, marks in MARKS.items():
        if content.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside each letter of the header.
    even, odd = content[0:4000:2].count(0), content[1:4000:2].count(0)
    if max(even, odd) > min(len(content), 4000) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    with suppress(UnicodeDecodeError):
        content.decode()
        return "utf-8"
    return ASSUMED_ENCODING


def _decode(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(encoding, "replace")
        number = len(f"{before}.".splitlines())
        cause = f"This is not {encoding.upper()} text. Save the file as “CSV UTF-8” or xlsx."
        raise Unreadable(Problem(cause, Row(number, ()))) from None


def _delimiter_of(lines: Sequence[str]) -> str:
    """The one that brings out the header. Sniffing for it would be misled by decimal commas."""
    for delimiter in DELIMITERS:
        with suppress(Unreadable):
            if any(map(is_header, islice(_rows(lines, delimiter), ROWS_BEFORE_HEADER))):
                return delimiter
    return max(DELIMITERS, key="".join(lines[:ROWS_BEFORE_HEADER]).count)


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    records = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = start = 0
    try:
        for cells in records:
            if records.line_num > start + 1:
                # A quotation mark that is never closed would swallow the rows after it.
                span = lines[start : records.line_num]
                list(csv.reader(span, delimiter=delimiter, skipinitialspace=True, strict=True))
            number, start = number + 1, records.line_num
            if "".join(cells).strip():
                yield Row(number, cells)
    except csv.Error:
        cause = "A quotation mark is never closed, or a cell is far too long."
        raise Unreadable(Problem(cause, Row(number + 1, ()))) from None
