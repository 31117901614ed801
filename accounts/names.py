"""The names by which players know each other."""

import re
import unicodedata
from typing import Any

from django.utils.translation import gettext, gettext_noop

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


def alphabetical(name: str) -> str:
    """A key for sorting, by which Özlem comes before Uwe."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def _is_kept(letter: str) -> bool:
    return letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")


def _stands_alone(letter: str) -> bool:
    """Spaces, joiners, accents and variation selectors only serve the letters beside them."""
    return unicodedata.category(letter) not in ("Zs", "Cf", "Mn", "Me")


# Translators: The name of a player who has not given one. This and the next three stand wherever a
# name does, so they take no article, and should have at most 20 characters.
GUEST = gettext_noop("Guest")
# Translators: The name of a player who has deleted their account.
FORMER_PLAYER = gettext_noop("Former player")
# Translators: The name of the bot that sets the daily deal's par.
EXPERT = gettext_noop("Expert")
# Translators: The name of a bot, when the animals have run out.
BOT = gettext_noop("Bot")
# Translators: Such as “Guest 41”.
_NUMBERED = gettext_noop("{name} {number}")


class MadeUpName(str):
    """A name that the site gave: one of those above, perhaps with numbers after it.

    Its own value is the English, which is what is compared, stored, and written as JSON or CSV.
    A template, ``str()`` or an f-string gives it in the active language, and a ``Message`` in
    that of its reader. A cache that is keyed by names cannot tell it from the same name typed.
    """

    __slots__ = ()

    def __str__(self) -> str:
        name, number = self._parts()
        if not number:
            return gettext(name)
        return gettext(_NUMBERED).format(name=gettext(name), number=number)

    def dump_message(self) -> dict[str, Any]:
        """As ``games.rules.messages``, which this app cannot import, would dump it."""
        name, number = self._parts()
        plain = {"code": [name], "values": {}}
        if not number:
            return plain
        return {"code": [_NUMBERED], "values": {"name": plain, "number": number}}

    def _parts(self) -> tuple[str, str]:
        name = self.rstrip(" 0123456789")
        return name, self[len(name) + 1 :]


def as_stored(name: str) -> str:
    """The same for every reader, for a form or a command to send back."""
    return str.__str__(name)


def numbered(name: str, number: int) -> str:
    text = f"{as_stored(name)} {number}"
    return MadeUpName(text) if isinstance(name, MadeUpName) else text


def name_of_player(stored: str, pk: int) -> str:
    """Their own number shows that the site gave it: "Guest 2" may be what someone typed."""
    is_made_up = stored in (GUEST, f"{GUEST} {pk}", f"{FORMER_PLAYER} {pk}")
    return MadeUpName(as_stored(stored)) if is_made_up else stored


def name_of_bot(stored: str) -> str:
    """The animals are proper names."""
    return MadeUpName(as_stored(stored)) if stored in (EXPERT, BOT) else stored
