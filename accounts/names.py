"""The names by which players know each other."""

import re
import unicodedata

LONGEST_NAME = 24
_JOINERS = "\u200c\u200d"
# Unicode calls these letters or symbols, but each is drawn as a gap: the Hangul fillers, the empty
# Braille cell, and their like.
_GAPS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]")
# What else Unicode says to draw as nothing, but for the variation selectors, which emoji need.
_IGNORABLE = re.compile(
    "[\u034f\u17b4\u17b5\u2065\ufff0-\ufff8\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)


def tidy(text: str) -> str:
    """One line of text, without the control characters that could reorder what is around it.

    It is empty if nothing in it can be seen.
    """
    text = _GAPS.sub(" ", _IGNORABLE.sub("", text))
    words = ("".join(filter(_is_kept, word)) for word in unicodedata.normalize("NFC", text).split())
    line = " ".join(filter(None, words)).strip(f" {_JOINERS}")
    return line if any(map(_stands_alone, line)) else ""


def _is_kept(letter: str) -> bool:
    return letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")


def _stands_alone(letter: str) -> bool:
    """Spaces, joiners, accents and variation selectors only serve the letters beside them."""
    return unicodedata.category(letter) not in ("Zs", "Cf", "Mn", "Me")
