"""Cuts a line into runs of one font and one direction, in the order in which they are seen.

Pillow shapes a run, but has one font at a time, so the order between runs is decided here.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from fontTools.unicodedata import script

from accounts.avatars import BOT_FIGURES, COLOURS, DEFAULT, FIGURES, Avatar
from leagues.recaps.pictures.fonts import BUILT_IN, EMOJI, HAN, Face, Style, face_for
from leagues.recaps.wording import END_ISOLATE, ISOLATE

COMMON = "Zyyy"
JOINER = "\u200d"
_UNSEEN = re.compile("[\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]")
_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")
_FLAG_LETTERS = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
_EMOJI = re.compile("[\U0001f000-\U0001faff\u2600-\u27bf\u2b50\ufe0f]")
_PLAINER = str.maketrans("·’\u2018“”„«»−–—×", '-\'\'"""""---x')
_SPELT_OUT = str.maketrans({"ß": "ss", "œ": "oe", "Œ": "Oe"})

_AVATARS = [Avatar(f, c) for f in (*FIGURES, *BOT_FIGURES, DEFAULT.figure) for c in COLOURS]
_FIRST_AVATAR = 0x10F000
"""In a private use plane."""


class Run(NamedTuple):
    text: str
    face: Face | Avatar
    from_right: bool


def as_letter(avatar: Avatar) -> str:
    """A character that is drawn as this portrait."""
    return chr(_FIRST_AVATAR + _AVATARS.index(avatar if avatar in _AVATARS else DEFAULT))


def can_write(text: str) -> bool:
    """Whether it could be read: no letter is lost, and something is left."""
    parts = clusters(text)
    letters = [each for each in parts if each[0].isalnum()]
    drawn = (bool(list(_with_faces(each, _script(each), Style.BOLD))) for each in letters or parts)
    return all(drawn) if letters else any(drawn)


def clusters(text: str) -> list[str]:
    """Each letter with its marks, and each emoji with its parts."""
    found: list[str] = []
    for letter in text:
        if found and _belongs(found[-1], letter):
            found[-1] += letter
        else:
            found.append(letter)
    return found


def _belongs(cluster: str, letter: str) -> bool:
    return bool(
        unicodedata.category(letter).startswith("M")
        or _UNSEEN.match(letter)
        or _SKIN_TONE.match(letter)
        or (cluster.endswith(JOINER) and _EMOJI.match(letter))
        or _FLAG_LETTERS.fullmatch(cluster + letter)
    )


@lru_cache(maxsize=512)
def runs_of(line: str, style: Style) -> tuple[Run, ...]:
    """From left to right. What is isolated has a direction of its own."""
    phrases = re.split(f"[{ISOLATE}{END_ISOLATE}]", line)
    return tuple(run for phrase in phrases for run in _ordered(phrase, style))


def _ordered(phrase: str, style: Style) -> list[Run]:
    parts = clusters(phrase)
    letters = (_is_from_right(each) for each in parts if each[0].isalpha())
    base = bool(next(letters, False))
    marked = zip(parts, _directions(parts, base), strict=True)
    stretches = []
    for from_right, stretch in groupby(marked, lambda pair: pair[1]):
        runs = _runs([part for part, _ in stretch], from_right, style)
        stretches.append(runs[::-1] if from_right else runs)
    return [run for runs in (stretches[::-1] if base else stretches) for run in runs]


def _is_from_right(cluster: str) -> bool | None:
    """Spaces and signs take their direction from what is around them."""
    kind = unicodedata.bidirectional(cluster[0])
    return {"R": True, "AL": True, "L": False, "EN": False, "AN": False}.get(kind)


def _directions(parts: list[str], base: bool) -> Iterator[bool]:
    own = [_is_from_right(each) for each in parts]
    for index, direction in enumerate(own):
        if direction is None:
            before = next((each for each in reversed(own[:index]) if each is not None), base)
            after = next((each for each in own[index:] if each is not None), base)
            direction = before if before == after else base
        yield direction


def _runs(parts: list[str], from_right: bool, style: Style) -> list[Run]:
    words = (("".join(word), code) for code, word in groupby(parts, _script))
    pieces = (piece for word, code in words for piece in _with_faces(word, code, style))
    runs: list[Run] = []
    for text, face in pieces:
        if runs and isinstance(face, Face) and runs[-1].face == face:
            runs[-1] = runs[-1]._replace(text=runs[-1].text + text)
        else:
            runs.append(Run(text, face, from_right))
    return runs


def _script(cluster: str) -> str:
    if _EMOJI.search(cluster):
        return EMOJI
    code: str = script(cluster[0])
    is_wide = unicodedata.east_asian_width(cluster[0]) in "WF"
    return HAN if code in ("Hira", "Kana") or (code == COMMON and is_wide) else code


def _with_faces(word: str, code: str, style: Style) -> Iterator[tuple[str, Face | Avatar]]:
    """One font for the word if any has it all. What none has is made plainer, or left out."""
    if ord(word[0]) < _FIRST_AVATAR and (face := _face(word, code, style)):
        yield word, face
        return
    for cluster in clusters(word):
        if 0 <= (index := ord(cluster[0]) - _FIRST_AVATAR) < len(_AVATARS):
            yield cluster, _AVATARS[index]
            continue
        for text in (cluster, _plainer(cluster)):
            if text and (face := _face(text, code, style)):
                yield (_UNSEEN.sub("", text) if face == BUILT_IN else text), face
                break


def _face(text: str, code: str, style: Style) -> Face | None:
    return face_for(_UNSEEN.sub("", text), code, style)


def _plainer(cluster: str) -> str:
    apart = unicodedata.normalize("NFKD", cluster).translate(_PLAINER).translate(_SPELT_OUT)
    return "".join(letter for letter in apart if not unicodedata.combining(letter))
