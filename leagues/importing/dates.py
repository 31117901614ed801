"""Dates in any common spelling. Whether the day or the month comes first is never guessed."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING

from leagues.importing.rows import BadCell, FileRow, Problem, Unreadable, quoted

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "ru"]
YEARS = range(1900, 2200)
SERIAL_ZERO = date(1899, 12, 30)

_WEEKDAY = r"[^\W\d]+\.?,? "
_ZONE = r"(?: ?[a-z]{1,4})?(?: ?[+-][\d:]+)?"
_TIME = rf"(?:t|,? (?:at )?)\d\d?[:.h]\d\d[\d:.,]*(?: ?[ap]\.?m\.?)?{_ZONE}"
_NUMBERS = re.compile(
    rf"(?:{_WEEKDAY})?(\d{{1,4}}) ?[-/. 年년] ?(\d\d?) ?[-/. 月월] ?(\d{{1,4}})[.日일]?(?:{_TIME})?"
)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:t[\d:z]+)?")
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_DASHES = str.maketrans("\u2010\u2011–—−", "-----")


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class DateOrderUnknown(Unreadable):
    """Nothing is wrong but that the reader must be told the ``DateOrder``."""

    def __init__(self, text: str, row: FileRow, *readings: date) -> None:
        either = " or ".join(in_words(day) for day in readings)
        super().__init__(Problem(f"The date {quoted(text)} could be {either}.", row))
        self.example = readings_of(text)


def in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def readings_of(text: str) -> dict[DateOrder, date]:
    """What the text means in each order in which it means anything."""
    if not text:
        raise BadCell("The date is missing.")
    plain = _plain(text)
    if (numbers := _NUMBERS.fullmatch(plain)) and len(numbers[1]) <= 2:
        first, second, year = numbers.groups()
        days = {
            DateOrder.DAY_FIRST: _date(year, second, first),
            DateOrder.MONTH_FIRST: _date(year, first, second),
        }
    else:
        days = dict.fromkeys(DateOrder, _certain_date(plain))
    if readings := {order: day for order, day in days.items() if day and day.year in YEARS}:
        return readings
    raise BadCell(f"{quoted(text)} is not a date. Write it in full, such as 2026-03-06.")


def settle_order(
    readings: Mapping[str, Mapping[DateOrder, date]],
    rows: Mapping[str, FileRow],
    given: DateOrder | None,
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


def _check_year_is_last(
    readings: Mapping[str, Mapping[DateOrder, date]], rows: Mapping[str, FileRow], order: DateOrder
) -> None:
    """``26-03-06`` has no 26th month, but is likelier to be in 2026 than in 2006."""
    doubts = []
    for text, days in readings.items():
        if (numbers := _NUMBERS.fullmatch(_plain(text))) and len(numbers[1]) <= 2:
            other = _date(*numbers.groups())
            if not other or order not in days or not days[order].year < other.year <= _this_year():
                return
            doubts.append((text, days[order], other))
    text, day, other = doubts[0]
    raise DateOrderUnknown(text, rows[text], day, other)


def _plain(text: str) -> str:
    words = unicodedata.normalize("NFKC", text[:80]).translate(_DASHES).lower().split()
    return " ".join(words).strip("'\u200e\u200f")


def _certain_date(plain: str) -> date | None:
    if numbers := _NUMBERS.fullmatch(plain) or _COMPACT.fullmatch(plain):
        return _date(*numbers.groups())
    if serial := _SERIAL.fullmatch(plain):
        return SERIAL_ZERO + timedelta(days=int(serial[1]))
    # Without a month's name to go by, the library would guess the order.
    if re.search(r"[^\W\d]{3}", plain) and not _NUMBERS.search(re.sub(r"\d+:[\d:]+", "", plain)):
        with suppress(ValueError, OverflowError):
            if moment := _worded_dates().get_date_data(plain).date_obj:
                return moment.date()
    return None


def _date(year: str, month: str, day: str) -> date | None:
    with suppress(ValueError):
        if len(year) == 2:
            century = 2000 if int(year) < 69 else 1900
            return date(century + int(year), int(month), int(day))
        return date(int(year), int(month), int(day))
    return None


def _this_year() -> int:
    return datetime.now(UTC).year


@cache
def _worded_dates() -> "DateDataParser":
    # Loading it takes a third of a second, and most files have no use for it.
    from dateparser.date import DateDataParser

    return DateDataParser(
        LANGUAGES,
        use_given_order=True,
        try_previous_locales=False,
        settings={"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "DATE_ORDER": "DMY"},
    )
