"""Names, games, places and scores, as people type them."""

import re
from decimal import Decimal
from functools import lru_cache

from accounts.names import tidy
from games.registry import SPECS
from games.rules.messages import Message
from leagues.importing.rows import BadCell, excerpt
from leagues.importing.vocabulary import DID_NOT_PLAY, ORDINAL_ENDING, PLACE_WORD, TITLES, bare
from leagues.names import name_key

ABSENT = ("", "-", "–", "—", "n/a", "\uff0d", "ー", "―", "×")
MINUS = ("-", "−", "–", "\uff0d", "▲", "△")
"""Japanese accounts write a triangle."""
LONGEST_CELL = 200

_NUMBER = r"\+?(\d{1,9}(?:[.,]\d{1,20})?(?:e[+-]?\d\d?)?)"
_AFTER = rf"(?: ?{PLACE_WORD})?(?: ex ?(?:ae|æ)quo|タイ)?"
_UNIT = r"(?: ?(?:点|pts?|points?|pkt|punkte?|ptos|puntos?))?"
_PLACE = re.compile(rf"(?:[#=t第]|{PLACE_WORD})? ?{_NUMBER} ?(?:{ORDINAL_ENDING}|[.=])?{_AFTER}")
_SCORE = re.compile(rf"{_NUMBER}{_UNIT}\.?")
_ORDINAL = re.compile(rf"[=t第]? ?(?:\d+ ?{ORDINAL_ENDING}|\d\d?\.)=?{_AFTER}|{PLACE_WORD} ?\d+")
_FIGURE = re.compile(rf"[-−–▲△+#=t]? ?\d[\d.,' ]*(?:e[+-]?\d+|st|nd|rd|th|[oa°])?=?{_UNIT}")
_GROUPED = re.compile(r"^(\d{1,3})(?:[ '](\d{3})|,(\d{3})(?=\.)|\.(\d{3})(?=,))")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GUARDED_FORMULA = re.compile(r"^'(?=['=+\-@])")
_LOST_LETTERS = re.compile(r"\ufffd|^[? ]+$|^#(N/A|REF!|VALUE!|NAME\?|UNCALCULATED FORMULA)$")


def plain_heading(text: str) -> str:
    return name_key(text.replace("_", " ")).strip(" :.*'")


@lru_cache(maxsize=4096)
def read_name(text: str) -> str:
    """Exports put an apostrophe before a name that a spreadsheet would take for a formula."""
    if len(text) > LONGEST_CELL or len(name_key(text)) > LONGEST_CELL:
        raise BadCell("“{text}” is too long for a name.", text=excerpt(text))
    if not (name := _GUARDED_FORMULA.sub("", tidy(text))):
        raise BadCell("The player’s name is missing.")
    if _LOST_LETTERS.search(name):
        raise BadCell(
            "The name “{name}” is garbled. Save the file as “CSV UTF-8” or xlsx.",
            name=excerpt(name),
        )
    return name


def game_called(text: str) -> str | None:
    """The key of the game with this name, in any language that it knows or in the reader's."""
    name = bare(text[:LONGEST_CELL])
    for key, spec in SPECS.items():
        if name == key or name in spec.other_names or name == bare(spec.rules.name):
            return key
    return next((key for key, spec in SPECS.items() if name == bare(spec.name)), None)


def read_game(text: str) -> str:
    if not text:
        raise BadCell("The game is missing.")
    if game := game_called(text):
        return game
    *others, last = (spec.rules.name for spec in SPECS.values())
    games = Message("{others} or {last}", others=tuple(others), last=last) if others else last
    raise BadCell("“{text}” is an unknown game. Write {games}.", text=excerpt(text), games=games)


def games_with_scores() -> list[str]:
    return [spec.rules.name for spec in SPECS.values() if spec.has_scores]


@lru_cache(maxsize=4096)
def read_table(text: str) -> str:
    """A spreadsheet may write table 1 as ``1.0`` or ``1,00``."""
    return re.sub(r"^0*(\d+?)[.,]0*$|^0+(?=\d)", r"\1", name_key(text[:LONGEST_CELL]))


@lru_cache(maxsize=4096)
def read_place(text: str) -> Decimal:
    if not text:
        raise BadCell("The place is missing.")
    if (found := _PLACE.fullmatch(_unaccented(text))) and (place := _number(found[1])) >= 1:
        return place
    raise BadCell(
        "“{text}” is not a place. Write a number from 1, such as 2 or 2nd.", text=excerpt(text)
    )


@lru_cache(maxsize=4096)
def read_score(text: str, *, signed: bool = False) -> Decimal:
    if signed and text.startswith(MINUS) and text[1:2].isdecimal():
        return -read_score(text[1:])
    if not text:
        raise BadCell("The score is missing.")
    if not (found := _SCORE.fullmatch(_GROUPED.sub(r"\1\2\3\4", name_key(text)))):
        raise BadCell(
            "“{text}” is not a score. Write a number from 0, such as 42.", text=excerpt(text)
        )
    if _THOUSANDS_OR_DECIMALS.fullmatch(found[1]):
        raise BadCell(
            "The score “{text}” could have decimals or thousands. Write it plain.",
            text=excerpt(text),
        )
    return _number(found[1])


def is_figure(text: str) -> bool:
    """Whether it is meant for a place or a score, even one that cannot be read."""
    plain = _unaccented(text[:LONGEST_CELL])
    return bool(_FIGURE.fullmatch(plain) or _ORDINAL.fullmatch(plain)) and text.count(".") < 2


def is_ordinal(text: str) -> bool:
    """Whether it can only be a place."""
    return bool(_ORDINAL.fullmatch(_unaccented(text)) or title_in(text))


def title_in(text: str) -> int:
    """Where a title such as “Président” or “大貧民” comes in a finishing order, or else 0."""
    return TITLES.get(bare(text[:LONGEST_CELL]), 0)


@lru_cache(maxsize=4096)
def says_absent(text: str) -> bool:
    return bool(DID_NOT_PLAY.fullmatch(bare(text[:LONGEST_CELL]).removesuffix(".")))


def is_no_result(text: str) -> bool:
    return text.strip().lower() in ABSENT or says_absent(text)


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _unaccented(figure: str) -> str:
    """``bare`` would take its minus sign too."""
    return name_key(figure).replace("è", "e")


def _number(digits: str) -> Decimal:
    return Decimal(digits.replace(",", "."))
