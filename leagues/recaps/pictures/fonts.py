"""Finds, among the host's fonts, one that has a given run of text.

Reading what a font covers takes some milliseconds, so the likeliest are tried first, and each is
read at most once.
"""

import logging
import os
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from time import sleep

from fontTools import unicodedata
from fontTools.ttLib import TTFont
from PIL import ImageFont

# A host's fonts are full of small faults that do not matter here.
logging.getLogger("fontTools").setLevel(logging.CRITICAL)

EMOJI = "Zsye"
"""ISO 15924 names it as a script."""
HAN = "Hani"

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_STRIKES = (109, 160, 137, 128, 96)
"""The sizes at which fonts of coloured bitmaps, such as Noto's and Apple's emoji, are stored."""
_JAPANESE = ("cjk", "sourcehan", "hiragino", "ヒラ", "yugoth", "meiryo", "ipaexg", "ipagp", "ipag")
_EAST_ASIAN = (*_JAPANESE, "pingfang", "msyh", "wqy", "droid")
"""Chinese fonts have most of Japanese, but in forms that look wrong to its readers."""
_HINTS = {
    EMOJI: ("emoji", "seguiemj"),
    HAN: _EAST_ASIAN,
    "Hang": ("applesdgothic", "malgun", "nanum", *_EAST_ASIAN),
    "Arab": ("arabic", "geeza"),
    "Deva": ("devanagari", "nirmala"),
    "Thai": ("thai", "thonburi", "leela"),
}
"""Parts of the names of the files that have a script. Most others are named after theirs."""
_UNWANTED = ("italic", "oblique", "mono", "condensed", "light", "thin")
_PAUSE = 0.002


class Style(Enum):
    """Each with its usual files on Linux, macOS and Windows, the best first."""

    TITLE = (
        "notoserif-bold",
        "georgia bold",
        "georgiab",
        "dejavuserif-bold",
        "liberationserif-bold",
    )
    BOLD = ("notosans-bold", "segoeuib", "arial bold", "dejavusans-bold", "liberationsans-bold")
    PLAIN = ("notosans-regular", "segoeui", "arial", "dejavusans", "liberationsans-regular")


@dataclass(frozen=True)
class Face:
    path: Path | None
    """With none, it is the small font inside Pillow, for a host that has no others."""

    def has(self, text: str) -> bool:
        covered = _coverage(self)
        return all(covered >> ord(letter) & 1 for letter in text)

    def at(self, size: int) -> ImageFont.FreeTypeFont:
        """A font of bitmaps comes at its own size instead."""
        return _open(self, size)


BUILT_IN = Face(None)


def folders() -> list[Path]:
    unix = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
    mac = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    windows = [
        f"{root}/{rest}"
        for name, rest in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts"))
        if (root := os.environ.get(name))
    ]
    # Unlike Path's, this does not raise for a user who has no home.
    return [Path(os.path.expanduser(each)) for each in (*unix, *mac, *windows)]  # noqa: PTH111


@cache
def installed() -> tuple[Path, ...]:
    files = (
        Path(parent, name)
        for folder in folders()
        for parent, _, names in os.walk(folder)
        for name in names
    )
    # The Last Resort font has a box for every character.
    usable = (f for f in files if f.suffix.lower() in _SUFFIXES and "LastResort" not in f.name)
    return tuple(sorted(usable))


@lru_cache(maxsize=4096)
def face_for(text: str, script: str, style: Style) -> Face | None:
    return next((face for face in _candidates(script, style) if face.has(text)), None)


@cache
def _candidates(script: str, style: Style) -> tuple[Face, ...]:
    name = unicodedata.script_name(script, "?").replace(" ", "").lower()
    hints = _HINTS.get(script, (name,))
    is_usual = script in ("Latn", "Grek", "Cyrl", "Zyyy")

    def unlikeliness(path: Path) -> tuple[object, ...]:
        stem = path.stem.lower()
        usual = style.value.index(stem) if stem in style.value else len(style.value)
        hinted = next((n for n, hint in enumerate(hints) if hint in stem), len(hints))
        return (
            usual if is_usual else hinted,
            any(word in stem for word in _UNWANTED),
            usual,
            ("bold" in stem) == (style is Style.PLAIN),
            "sans" not in stem,
        )

    return (*map(Face, sorted(installed(), key=unlikeliness)), BUILT_IN)


@cache
def _coverage(face: Face) -> int:
    """A bit for each code point. A file that cannot be read, or drawn with, has none."""
    if face.path is None:
        return (1 << 0x7F) - (1 << 0x20)
    # Reading is pure Python, and a rare character has every font read.
    sleep(_PAUSE)
    try:
        with TTFont(face.path, fontNumber=0, lazy=True) as font:
            # Or fontTools would work out every glyph's name, which is most of its time.
            font.setGlyphOrder([str(n) for n in range(font["maxp"].numGlyphs)])
            letters = font.getBestCmap() or {}
        _open.__wrapped__(face, 20)
        bits = bytearray(max(letters) // 8 + 1)
    except Exception:
        return 0
    for letter in letters:
        bits[letter // 8] |= 1 << letter % 8
    return int.from_bytes(bits, "little")


@lru_cache(maxsize=48)
def _open(face: Face, size: int) -> ImageFont.FreeTypeFont:
    if face.path is None:
        built_in = ImageFont.load_default(size)
        assert isinstance(built_in, ImageFont.FreeTypeFont)
        return built_in
    *earlier, last = (size, *_STRIKES)
    for each in earlier:
        try:
            return ImageFont.FreeTypeFont(face.path, each)
        except OSError:
            continue
    return ImageFont.FreeTypeFont(face.path, last)
