"""The header row, which says what each column holds and so which layout a sheet has."""

from dataclasses import dataclass, field
from typing import Self

from games.rules.messages import Message
from leagues.importing.cells import ABSENT, plain_heading
from leagues.importing.rows import BadCell, FileRow, excerpt
from leagues.names import name_key

# A later heading is used only where the earlier ones are missing.
HEADINGS = {
    "date": ("date",),
    "game": ("game",),
    "table": ("table", "table no", "table number", "table #"),
    "player": ("player", "player name", "name"),
    "place": ("place", "position", "placing"),
    "score": ("score",),
    "season": ("season",),
}
REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
UNNAMED = "column "


def is_header(row: FileRow) -> bool:
    return {"date", "game"} <= set(_headings(row))


def column_label(number: int) -> Message:
    """For a column with no heading."""
    return Message("Column {number}", number=number)


@dataclass(frozen=True)
class Header:
    row: FileRow
    date: int
    game: int
    table: int | None
    player: int | None
    place: int | None
    score: int | None
    season: int | None
    names: dict[int, str] = field(default_factory=dict)
    """In the wide layout, the columns that hold places. One without a heading has no name."""

    @classmethod
    def parse(cls, row: FileRow) -> Self:
        headings = _headings(row)
        columns = [_find(each, headings) for each in HEADINGS]
        date, game, table, player, place, score, season = columns
        assert date is not None
        assert game is not None
        if player is not None and place is None and score is None:
            raise BadCell("The header has a “player” column, but no “place” or “score”.")
        if player is None and (place is not None or score is not None):
            raise BadCell("The header has a “place” or “score” column, but no “player”.")
        names = {
            column: row.cell(column)
            for column, heading in enumerate(headings)
            if player is None and column not in columns and heading not in REMARKS
        }
        if player is None and not any(names.values()):
            raise BadCell("The header needs “player” and “place”, or a column for each player.")
        return cls(row, date, game, table, player, place, score, season, names)

    @property
    def is_wide(self) -> bool:
        return self.player is None

    def key_of(self, column: int) -> str:
        """A column is known by its heading, or by its number if it has none."""
        return name_key(self.names.get(column, "")) or f"{UNNAMED}{column + 1}"

    def places(self, row: FileRow) -> dict[int, str]:
        """In the wide layout, the cells of those who played, by column."""
        return {
            column: place
            for column, cell in enumerate(row.cells)
            if (column in self.names or column >= len(self.row.cells))
            and (place := cell.strip()).lower() not in ABSENT
        }


def _headings(row: FileRow) -> list[str]:
    return [plain_heading(cell) for cell in row.cells]


def _find(column: str, headings: list[str]) -> int | None:
    for heading in HEADINGS[column]:
        if headings.count(heading) > 1:
            raise BadCell(
                "The header has two columns called “{heading}”.", heading=excerpt(heading)
            )
        if heading in headings:
            return headings.index(heading)
    return None
