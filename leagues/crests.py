"""A league's shield. Each emblem is a symbol of ``static/leagues/crests.svg``."""

from typing import NamedTuple


class Crest(NamedTuple):
    emblem: str
    colour: str
    trim: str
    """The colour of two of its quarters."""


# A league that has not chosen bears what these orders deal it, so a change here changes its crest.
EMBLEMS = (
    *("spade", "crown", "heart", "tower", "club", "star", "diamond"),
    *("cup", "bolt", "moon", "anchor", "die", "flame"),
)
_COLOUR_PAIRS = (
    *(("blue", "sky"), ("wine", "gold"), ("teal", "mint"), ("violet", "plum")),
    *(("red", "orange"), ("green", "lime"), ("blue", "red"), ("brown", "gold")),
    *(("slate", "sky"), ("plum", "pink"), ("wine", "teal")),
)


def dealt_crest(number: int) -> Crest:
    return Crest(EMBLEMS[number % len(EMBLEMS)], *_COLOUR_PAIRS[number % len(_COLOUR_PAIRS)])
