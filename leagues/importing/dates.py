"""Dates in any common spelling. Whether the day or the month comes first is never guessed.

dateparser reads a date that names its month. One in figures goes to ``strptime``, since dateparser
and dateutil both swap a day and a month that do not fit, and so cannot tell which order a file has.
"""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from django.utils.formats import date_format
from django.utils.translation import gettext

from games.rules.messages import Message
from leagues.importing.rows import BadCell, FileRow, Problem, Unreadable, excerpt

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "ru"]
YEARS = range(1900, 2200)
SERIAL_ZERO = date(1899, 12, 30)

_FIGURES = re.compile(
    r"""(?:[^\W\d]+\.?,?\s)?                       # a weekday, in any language
    (\d{1,4}) \s?[-/.\s年년]\s? (\d\d?) \s?[-/.\s月월]\s? (\d{1,4}) [.日일]?
    (?:(?:t|,?\s(?:(?:at|à|um|a\slas?)\s)?)        # a time of day, and whatever follows it
       \d\d?(?:[:.h]\d\d|\s?(?:h|uhr|時)) .*)?
    """,
    re.VERBOSE,
)
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_LIKELY = re.compile(
    rf"""4\d{{4}}(?:[.,]\d+)? | 20\d\d[01]\d[0-3]\d    # Excel's day number, or no hyphens
    | \d\d?/\d\d? | \d\d?\.\d\d?\. | \d\d?月\d\d?日  # no year
    | \d\d?(?:st|nd|rd|th)?[-.\s]*{_MONTH} | {_MONTH}[-.\s]+\d\d?(?:st|nd|rd|th)?
    """,
    re.VERBOSE,
)
_WEEKDAY_AFTER = re.compile(
    r" ?\([^\W\d]{1,10}\.?(?:・祝)?\) ?| ?[月火水木金土日]曜日? ?|(?<=日)(?=\d)"
)
_WEEKDAY_BEFORE = re.compile(r"^mar\.?,? (?=\d\d?(?:er|o)? (?:de )?[^\W\d]{3})")
"""Mardi or martes, which dateparser would take for March."""
_FIRST_OF_THE_MONTH = re.compile(r"\b1(?:\.?[o°]|ro)(?= de )")
_ERA_YEAR = re.compile(r"^(令和|平成|r|h) ?(\d\d?|元)(?=[年./-])")
_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988}
"""The year before each began."""
_SHORT_YEAR_FIRST = re.compile(r"^(?=\d\d年)")
_DASHES = str.maketrans("\u2010\u2011–—−", "-----")

Figures = tuple[str, ...]
"""A date's three numbers, in the order in which they are written."""


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


Readings = Mapping[str, Mapping[DateOrder, date]]
"""For each text, what it means in each order."""


class DateOrderUnknown(Unreadable):
    """Nothing is wrong but that the reader must be told the ``DateOrder``."""

    def __init__(self, text: str, row: FileRow, one: date, other: date) -> None:
        cause = Message(
            "The date “{text}” could be {one} or {other}.",
            text=excerpt(text),
            one=long_date(one),
            other=long_date(other),
        )
        super().__init__(Problem(cause, row))
        self.example = readings_of(text)


def long_date(day: date) -> str:
    """In the reader's language."""
    return date_format(day, gettext("j F Y"))


def readings_of(text: str) -> dict[DateOrder, date]:
    """What the text means in each order in which it means anything."""
    if not text:
        raise BadCell("The date is missing.")
    plain = _plain(text)
    if not (figures := _figures_in(plain)):
        days = dict.fromkeys(DateOrder, _other_date(plain))
    elif _starts_with_year(figures):
        days = dict.fromkeys(DateOrder, _read_figures(figures, "ymd"))
    else:
        days = {order: _read_figures(figures, order) for order in DateOrder}
    if readings := {order: day for order, day in days.items() if day and day.year in YEARS}:
        return readings
    raise BadCell(
        "“{text}” is not a date. Write it in full, such as 2026-03-06.", text=excerpt(text)
    )


@lru_cache(maxsize=4096)
def looks_like_date(text: str) -> bool:
    """Whether it is meant for a date, even one that lacks its year or does not exist."""
    plain = _plain(text)
    if _figures_in(plain) or _LIKELY.fullmatch(plain):
        return True
    has_day_and_year = len(re.findall(r"\d+", plain)) > 1
    return has_day_and_year and _names_a_month(plain) and _other_date(plain) is not None


def settle_order(
    readings: Readings, rows: Mapping[str, FileRow], given: DateOrder | None
) -> DateOrder:
    """One order for the whole file. ``rows`` has the first row on which each text stands."""
    if given:
        return given
    for days in readings.values():
        if len(days) == 1:
            [order] = days
            _check_year_is_last(readings, rows, order)
            return order
    for text, days in readings.items():
        if len(set(days.values())) > 1:
            raise DateOrderUnknown(text, rows[text], *days.values())
    return DateOrder.DAY_FIRST


def _check_year_is_last(readings: Readings, rows: Mapping[str, FileRow], order: DateOrder) -> None:
    """``26-03-06`` has no 26th month, but is likelier to be in 2026 than in 2006."""
    doubts, this_year = [], datetime.now(UTC).year
    for text, days in readings.items():
        if (figures := _figures_in(_plain(text))) and not _starts_with_year(figures):
            other = _read_figures(figures, "ymd")
            if not other or order not in days or not days[order].year < other.year <= this_year:
                return
            doubts.append((text, days[order], other))
    text, day, other = doubts[0]
    raise DateOrderUnknown(text, rows[text], day, other)


def _plain(text: str) -> str:
    words = unicodedata.normalize("NFKC", text[:80]).translate(_DASHES).lower().split()
    plain = _WEEKDAY_AFTER.sub(" ", " ".join(words).strip("'\u200e\u200f")).strip()
    plain = _FIRST_OF_THE_MONTH.sub("1", plain)
    plain = _ERA_YEAR.sub(_western_year, _WEEKDAY_BEFORE.sub("", plain))
    return _SHORT_YEAR_FIRST.sub("20", plain)


def _western_year(found: re.Match[str]) -> str:
    return str(_ERAS[found[1]] + int(found[2].replace("元", "1")))


def _figures_in(plain: str) -> Figures:
    return found.groups() if (found := _FIGURES.fullmatch(plain)) else ()


def _starts_with_year(figures: Figures) -> bool:
    return len(figures[0]) > 2


@lru_cache(maxsize=4096)
def _read_figures(figures: Figures, order: str) -> date | None:
    """``order`` has a letter for each figure, such as ``"dmy"``."""
    if len(figures[order.index("y")]) != 2:
        order = order.replace("y", "Y")
    pattern = " ".join(f"%{letter}" for letter in order)
    # People write figures in many scripts, and strptime knows only one.
    latin = " ".join(f"{int(figure):02}" for figure in figures)
    with suppress(ValueError):
        return datetime.strptime(latin, pattern).replace(tzinfo=UTC).date()
    return None


def _other_date(plain: str) -> date | None:
    """Excel's day number, ISO 8601 without its hyphens, or a date with a month's name."""
    if serial := _SERIAL.fullmatch(plain):
        return SERIAL_ZERO + timedelta(days=int(serial[1]))
    with suppress(ValueError, OverflowError):
        if (compact := plain.partition("t")[0]).isdecimal() and len(compact) == 8:
            return date.fromisoformat(compact)
        if _names_a_month(plain) and (moment := _date_parser().get_date_data(plain).date_obj):
            return moment.date()
    return None


def _names_a_month(plain: str) -> bool:
    """Without a month's name to go by, dateparser would guess the order."""
    without_time = re.sub(r"\d+:[\d:]+", "", plain)
    return bool(re.search(r"[^\W\d]{3}", plain)) and not _FIGURES.search(without_time)


@cache
def _date_parser() -> "DateDataParser":
    # Loading it takes a third of a second, and most files have no use for it.
    from dateparser.date import DateDataParser

    return DateDataParser(
        LANGUAGES,
        use_given_order=True,
        try_previous_locales=False,
        settings={"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "DATE_ORDER": "DMY"},
    )
