"""The figures and colours that players wear. Plain Python, so that a live table can hold one.

Each figure is a symbol of ``static/accounts/avatars.svg``, and each colour a class of ``site.css``.
"""

from typing import NamedTuple
from zlib import crc32


class Avatar(NamedTuple):
    figure: str
    colour: str


# Whoever has not chosen wears what these orders deal them, so a change here changes their face.
# The lengths share no factor, which lets every pair come up before any comes twice.
FIGURES = (
    *("fox", "panda", "frog", "owl", "cat", "pig", "penguin", "lion", "rabbit", "dog"),
    *("octopus", "bear", "chick", "raccoon", "monkey", "koala", "tiger", "sheep", "walrus"),
)
COLOURS = (
    *("teal", "orange", "violet", "lime", "red", "sky", "gold", "plum"),
    *("green", "pink", "blue", "brown", "mint", "wine", "slate", "olive"),
)

DEFAULT = Avatar("pawn", "slate")
"""For an empty chair, and for someone who has deleted their account."""

STAND_IN = Avatar("bot", "slate")
"""For a bot that keeps a seat warm."""

_BOTS = {
    "Otter": Avatar("bot-otter", "blue"),
    "Badger": Avatar("bot-badger", "olive"),
    "Heron": Avatar("bot-heron", "pink"),
    "Fox": Avatar("bot-fox", "brown"),
    "Wren": Avatar("bot-wren", "mint"),
    "Marten": Avatar("bot-otter", "wine"),
    "Lynx": Avatar("bot-fox", "green"),
    "Puffin": Avatar("bot-wren", "plum"),
    "Hare": Avatar("bot-hare", "gold"),
    "Newt": Avatar("bot-toad", "sky"),
    "Stoat": Avatar("bot-otter", "red"),
    "Raven": Avatar("bot-wren", "slate"),
    "Mole": Avatar("bot-badger", "lime"),
    "Ibis": Avatar("bot-heron", "violet"),
    "Vole": Avatar("bot-otter", "orange"),
    "Finch": Avatar("bot-wren", "teal"),
    "Seal": Avatar("bot-otter", "sky"),
    "Moth": Avatar("bot-elk", "violet"),
    "Elk": Avatar("bot-elk", "green"),
    "Crab": Avatar("bot-crab", "sky"),
    "Owl": Avatar("bot-owl", "plum"),
    "Toad": Avatar("bot-toad", "lime"),
    "Swift": Avatar("bot-wren", "blue"),
    "Pike": Avatar("bot-toad", "teal"),
}

BOT_FIGURES = tuple(dict.fromkeys(bot.figure for bot in (STAND_IN, *_BOTS.values())))


def dealt_avatar(number: int) -> Avatar:
    """Any sixteen numbers in a row get sixteen figures and sixteen colours."""
    return Avatar(FIGURES[number % len(FIGURES)], COLOURS[number % len(COLOURS)])


def bot_avatar(name: str) -> Avatar:
    """A record that was imported may call its bots anything."""
    return _BOTS.get(name) or Avatar(STAND_IN.figure, dealt_avatar(crc32(name.encode())).colour)
