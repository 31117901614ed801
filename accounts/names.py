"""The names by which players know each other."""

import unicodedata

LONGEST_NAME = 24
_JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    """One line of text, without the control characters that could reorder what is around it."""
    words = unicodedata.normalize("NFC", text).split()
    kept = (
        letter
        for letter in " ".join(words)
        if letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept).strip(f" {_JOINERS}")
