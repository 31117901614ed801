"""Reads a row of headings as English, which is all that the rest of the import then knows."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from leagues.importing.cells import LONGEST_CELL, plain_heading
from leagues.importing.vocabulary import HEADINGS_BY_LANGUAGE, PLACE_WORD, bare

_TELLING = {"date", "game", "player", "name", "place", "score", "points", "total", "average"}
_WHO = {"player", "name"}
_NAMES_TOO = {"termin", "suma", "media", "計"}
_NUMBERED = re.compile(r"(.*?) ?(?:#|no|nr\.?|n°)? ?(\d{1,3}| [a-z])")
_ENDS_IN_PLACE = re.compile(rf" {PLACE_WORD}$")

Words = Mapping[str, str]


def in_english(cells: Sequence[str]) -> list[str]:
    """Mesa, Tag and Rang are people too, so a word is a heading only in its language's company."""
    plain = [plain_heading(cell) for cell in cells]
    is_english = {"date", "game"} <= set(plain)
    headings = list(plain)
    for words, glosses in zip(
        HEADINGS_BY_LANGUAGE, zip(*map(_glosses, plain), strict=True), strict=False
    ):
        found = {index: gloss for index, gloss in enumerate(glosses) if gloss}
        if is_english:
            # Any other word there is a player, or a column that nobody asked to have read.
            applies = len(found) > 1 and bool(_WHO & {*found.values()}) and not _WHO & {*plain}
        else:
            applies = len(found) > 1 or any(_tells(plain[each], words) for each in found)
        if applies:
            for index, gloss in found.items():
                headings[index] = gloss
    return headings


def label_in_english(label: str, header: Sequence[str]) -> str:
    """The first cell of a row, under a header that shows the sheet's language."""
    return (
        in_english([label, *header])[0]
        if any(_glosses(plain_heading(label)))
        else plain_heading(label)
    )


def _tells(heading: str, words: Words) -> bool:
    return words.get(bare(heading)) in _TELLING and bare(heading) not in _NAMES_TOO


@lru_cache(maxsize=4096)
def _glosses(heading: str) -> tuple[str, ...]:
    """What it means in each language, if anything."""
    word = bare(heading[:LONGEST_CELL])
    return tuple(_gloss(word, words) for words in HEADINGS_BY_LANGUAGE)


def _gloss(word: str, words: Words) -> str:
    """Also “Spieler 2”, “Punkte Spieler 2” and “primer puesto”."""
    if english := words.get(word) or words.get(_ENDS_IN_PLACE.sub("", word)):
        return english
    if found := _NUMBERED.fullmatch(word):
        stem, number = found[1], found[2].strip()
        if stem in words:
            return f"{words[stem]} {number}"
        first, _, second = stem.partition(" ")
        if words.get(second) == "player":
            return f"{words.get(first, first)} {number}"
    return ""
