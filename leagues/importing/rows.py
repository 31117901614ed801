"""A spreadsheet as rows of text, and what can be wrong with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rules.errors import Refused
from games.rules.messages import Message

MEGABYTE = 1024 * 1024
LARGEST_FILE = 10 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE
MOST_ROWS = 200_000
ROWS_BEFORE_HEADER = 50
LONGEST_EXCERPT = 40


class FileRow(NamedTuple):
    number: int
    """As the spreadsheet shows it: counted from 1, empty rows included."""
    cells: Sequence[str]
    sheet: str = ""
    """Named only where a workbook has several."""

    @property
    def label(self) -> Message:
        if self.sheet:
            return Message(
                "Row {number} of “{sheet}”", number=self.number, sheet=excerpt(self.sheet)
            )
        return Message("Row {number}", number=self.number)

    @property
    def mention(self) -> Message:
        """The label for the middle of a sentence."""
        if self.sheet:
            return Message(
                "row {number} of “{sheet}”", number=self.number, sheet=excerpt(self.sheet)
            )
        return Message("row {number}", number=self.number)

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
    cause: Message
    row: FileRow | None = None
    headings: Sequence[str] = ()

    @property
    def message(self) -> Message:
        if self.row is None:
            return self.cause
        return Message("{row}: {cause}", row=self.row.label, cause=self.cause)


class Unreadable(Refused):
    """The file cannot be read with certainty, so none of it is. It has at least one problem."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(problems[0].message)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(problem.message for problem in self.problems)


class BadCell(Refused):
    """The message gives the cause. Whoever knows the row adds that."""


def excerpt(text: str) -> str:
    """As much of a file's text as a message quotes. Our own name for a column stays a message."""
    if isinstance(text, Message):
        return text
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:LONGEST_EXCERPT])
    return f"{shown}…" if len(text) > LONGEST_EXCERPT else shown


def in_thousands(number: int) -> str:
    """For a limit, of under a million. A file may be read before the reader's language is known."""
    thousands, units = divmod(number, 1000)
    if not thousands:
        return str(number)
    return Message.in_context(
        "a number such as 2,000", "{thousands},{units}", thousands=thousands, units=f"{units:03}"
    )


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        cause = Message("The file is larger than 10 MB. Split it into smaller files.")
        raise Unreadable(Problem(cause))


def check_row_count(count: int) -> None:
    """The header comes on top of the limit."""
    if count > MOST_ROWS + 1:
        cause = Message.plural(
            "The file has more than {most} row. Split it into smaller files.",
            "The file has more than {most} rows. Split it into smaller files.",
            MOST_ROWS,
            most=in_thousands(MOST_ROWS),
        )
        raise Unreadable(Problem(cause))
