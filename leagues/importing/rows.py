"""A spreadsheet as rows of text, and what can be wrong with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

MEGABYTE = 1024 * 1024
LARGEST_FILE = 10 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE
MOST_ROWS = 200_000
ROWS_BEFORE_HEADER = 50


class FileRow(NamedTuple):
    number: int
    """As the spreadsheet shows it: counted from 1, empty rows included."""
    cells: Sequence[str]
    sheet: str = ""
    """Named only where a workbook has several."""

    def __str__(self) -> str:
        return f"Row {self.number}" + (f" of {quoted(self.sheet)}" if self.sheet else "")

    @property
    def key(self) -> str:
        return f"{self.sheet}:{self.number}"

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column].strip()


@dataclass(frozen=True)
class Worksheet:
    rows: Sequence[FileRow]
    """Only those that hold something."""
    name: str = ""
    hidden: bool = False
    delimited: bool = False
    """In delimited text, a stray separator shifts the cells after it."""
    encoding: str = ""
    """Of delimited text."""


@dataclass(frozen=True)
class Problem:
    cause: str
    row: FileRow | None = None
    headings: Sequence[str] = ()

    def __str__(self) -> str:
        return f"{self.row}: {self.cause}" if self.row else self.cause


class Unreadable(Exception):
    """The file cannot be read with certainty, so none of it is."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class BadCell(ValueError):
    """The message gives the cause. Whoever knows the row adds that."""


def quoted(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f"“{shown}…”" if len(text) > 40 else f"“{shown}”"


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Unreadable(Problem("The file is larger than 10 MB. Split it into smaller files."))


def check_row_count(count: int) -> None:
    """The header comes on top of the limit."""
    if count > MOST_ROWS + 1:
        cause = f"The file has more than {MOST_ROWS:,} rows. Split it into smaller files."
        raise Unreadable(Problem(cause))
