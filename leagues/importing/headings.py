"""The headings that people give their columns. Each pattern is for one ``in_english``."""

import re

from leagues.importing.cells import plain_heading, title_in
from leagues.importing.glossing import in_english
from leagues.importing.rows import FileRow
from leagues.importing.told import ColumnRole
from leagues.importing.vocabulary import LAST, ORDINAL_ENDING, PLACE_WORD

# A later heading is used only where the earlier ones are missing.
HEADINGS = {
    ColumnRole.DATE: ("date",),
    ColumnRole.GAME: ("game",),
    ColumnRole.TABLE: ("table", "table no", "table number", "table #"),
    ColumnRole.SEASON: ("season",),
    ColumnRole.NAME: ("player", "player name", "name"),
    ColumnRole.PLACE: ("place", "position", "placing"),
    ColumnRole.SCORE: ("score",),
}
RANK, TITLE = "rank", "title"
REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")

NO_NAME = re.compile(
    r"(?:week|wk|round|night|evening|session|match|meeting|game|row|index|id|number|num|no|nr|#"
    r"|day|weekday|month|year|time|duration|minutes|total|sum|count|players|rounds|hands"
    r"|host|venue|location|where|winner|loser|dealer|memo|info"
    r"|woche|kw|runde|spieltag|semaine|manche|partie|semana|ronda|jornada|settimana|ronde)"
    r"(?: ?(?:no|nr|num|number|id|#))?"
)
SUMMARY = re.compile(
    r"(?:.* )?(?:(?:sub)?totals?|average|avg)(?: .*)?|sum|mean|median|overall|played"
    r"|games(?: played)?|wins|points|pts|attendance|∑"
    r"|summe|gesamt|schnitt|durchschnitt|moyenne|promedio|totale|totaal|summa|итого|合計"
)

EXTREMES = ("max", "min", "maximum", "minimum", "best", "worst", "high", "low", "highest", "lowest")

_SEAT = r"(?:(?:player|p) ?#?(?:\d+|[a-z]) ?)?"
_NUMBERED = r"(?: ?(?:player|p)? ?#?\d+| [a-z])?"
NAMES = re.compile(rf"{_SEAT}name{_NUMBERED}|(?:player(?: name)?|p(?= ?\d)){_NUMBERED}")
SCORES = re.compile(rf"{_SEAT}score{_NUMBERED}")
POINTS = re.compile(rf"{_SEAT}(?:points|pts){_NUMBERED}")
PLACES = re.compile(rf"{_SEAT}(?:place|position|placing|rank){_NUMBERED}")
ORDER = re.compile(r"(?:finishing |finish )?order")

_ORDINAL = re.compile(
    rf"(?:(?:{PLACE_WORD}|position|rank) ?|[#第])?(\d{{1,3}})(?:{ORDINAL_ENDING}|\.)?"
    rf"(?: ?{PLACE_WORD})?"
)
_SPELT = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_FINISHES = {word: place for place, word in enumerate(_SPELT, 1)} | {
    "winner": 1,
    "runner up": 2,
    "loser": LAST,
    "last": LAST,
}


def headings_of(row: FileRow) -> list[str]:
    return in_english(row.cells)


def is_header(row: FileRow) -> bool:
    """Whether it is our own, and so beyond doubt. Any other is known by the dates near it."""
    return {"date", "game"} <= set(map(plain_heading, row.cells))


def finish_in(heading: str) -> int:
    """Where a heading such as “2nd” or “Last” comes in a finishing order, or else 0."""
    if found := _ORDINAL.fullmatch(heading.replace("è", "e")):
        return int(found[1])
    spelt = _FINISHES.get(heading.replace("-", " ").removesuffix(" place"))
    return spelt or title_in(heading.rstrip("0123456789 "))


def number_in(heading: str) -> int:
    """The 2 of “score2”, or else 0."""
    return int(found[0]) if (found := re.search(r"\d{1,3}", heading)) else 0


def is_aside(heading: str) -> bool:
    """Whether it stands for a counter, a total or a remark, and so for nobody's results."""
    return heading in REMARKS or bool(NO_NAME.fullmatch(heading) or SUMMARY.fullmatch(heading))
