"""When two names could be taken for each other, and how they are then told apart."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count

from accounts.names import numbered

# Cyrillic and Greek letters that pass for Latin ones, in one case or the other.
_LOOK_ALIKES = str.maketrans(
    "\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445\u0455\u0456\u0458"
    "\u03b1\u03b2\u03b5\u03b6\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7’",
    "abekmhopctyxsijabezhikmnoptyx'",
)


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or look-alike letters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(filter(_shows, folded)).translate(_LOOK_ALIKES)


def _shows(letter: str) -> bool:
    is_selector = unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
    return not is_selector and unicodedata.category(letter) not in ("Zs", "Cf")


def told_apart(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name itself or, if its likeness is taken, the name and the first number that is free."""
    names = (name if number == 1 else numbered(name, number) for number in count(1))
    return next(each for each in names if not is_taken(likeness(each)))


def all_told_apart(names: Iterable[str]) -> tuple[str, ...]:
    """The first to have a name keeps it."""
    taken: dict[str, str] = {}
    for own in names:
        name = told_apart(own, lambda key: key in taken)
        taken[likeness(name)] = name
    return tuple(taken.values())
