"""A picture being drawn, and text that fits where it is put."""

import re
from collections.abc import Iterator
from io import BytesIO
from math import ceil
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from accounts.avatars import Avatar
from games.words import in_words
from leagues.recaps.pictures import art
from leagues.recaps.pictures.fonts import Style
from leagues.recaps.pictures.runs import Run, clusters, runs_of
from leagues.recaps.wording import END_ISOLATE, ISOLATE

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LEADING = 1.18
_STEP = 2
_THICKENING = 0.02
_HIRAGANA, _KATAKANA_OR_HAN = "\u3041-\u3096", "\u30a1-\u30fa\u3400-\u9fff"
_UNSPACED = _HIRAGANA + _KATAKANA_OR_HAN
_CLOSING = "\u3001\u3002\u30fb\u300d\uff01\uff09\uff1a\uff1f"
_NEVER_FIRST = f"{_CLOSING}ぁぃぅぇぉっゃゅょァィゥェォッャュョー々"
_BETWEEN_WORDS = re.compile(
    f"(?<= )|(?<=[{_HIRAGANA}{_CLOSING}])(?=[{_KATAKANA_OR_HAN}A-Za-z0-9{ISOLATE}\u300c\uff08])"
)
"""Japanese has no spaces, but a phrase ends with its particles, which are in hiragana."""
_WITHIN_A_WORD = re.compile(
    f"(?<=[{_UNSPACED}{_NEVER_FIRST}])(?=[{_UNSPACED}])(?![{_NEVER_FIRST}])"
)
"""For Chinese or Japanese that is longer than a line."""


class Type(NamedTuple):
    style: Style
    size: int
    colour: str
    smallest: int = 0
    """Text that does not fit shrinks as far as this, and is then cut short."""

    def sizes(self) -> Iterator["Type"]:
        for size in range(self.size, (self.smallest or self.size) - 1, -_STEP):
            yield self._replace(size=size)

    def width_of(self, line: str) -> float:
        return sum(_advance(run, self.size) for run in runs_of(line, self.style))

    def set_in(self, text: str, width: int, height: int) -> "Block":
        """As large as it can be in such a box, on as many lines as it takes."""
        for sized in self.sizes():
            lines = _wrapped(in_words(text), sized, width)
            most = max(1, int(height / (sized.size * LEADING)))
            if len(lines) <= most and all(sized.width_of(each.strip()) <= width for each in lines):
                break
        lines = [*lines[: most - 1], "".join(lines[most - 1 :])]
        return Block([each.strip() for each in lines if each], sized._replace(smallest=0), width)


class Block(NamedTuple):
    lines: list[str]
    kind: Type
    width: int

    @property
    def height(self) -> float:
        return len(self.lines) * self.kind.size * LEADING


class Canvas:
    def __init__(self, background: Image.Image) -> None:
        self.image = background.copy()

    def put(self, bitmap: Image.Image, x: float, y: float, align: float = LEFT) -> None:
        self.image.paste(bitmap, (round(x - bitmap.width * align), round(y)), bitmap)

    def fill(self, box: tuple[int, int, int, int], colour: str) -> None:
        self.image.paste(colour, box)

    def write(
        self, text: str, kind: Type, x: float, baseline: float, room: float, align: float = LEFT
    ) -> float:
        """One line, no wider than ``room``. Returns how wide it came out."""
        line = in_words(text)
        for sized in kind.sizes():
            if sized.width_of(line) <= room:
                break
        line = _cut_short(line, sized, room)
        width = sized.width_of(line)
        x -= width * align
        for run in runs_of(line, sized.style):
            self._draw(run, sized, x, baseline)
            x += _advance(run, sized.size)
        return width

    def write_block(self, block: Block, x: float, middle: float, align: float = LEFT) -> None:
        pitch = block.kind.size * LEADING
        first = middle - (block.height - pitch) / 2 + block.kind.size * 0.35
        for number, line in enumerate(block.lines):
            self.write(line, block.kind, x, first + number * pitch, block.width, align)

    def png(self) -> bytes:
        file = BytesIO()
        self.image.save(file, "PNG")
        return file.getvalue()

    def _draw(self, run: Run, kind: Type, x: float, baseline: float) -> None:
        if isinstance(run.face, Avatar):
            self.put(art.portrait(run.face, kind.size), x, baseline - kind.size * 0.86)
            return
        font = run.face.at(kind.size)
        text, options = _shaping(run, font)
        options |= {"font": font, "fill": kind.colour, "anchor": "ls", "embedded_color": True}
        if _lacks_bold(run, kind, font):
            options["stroke_width"] = kind.size * _THICKENING
        if font.size == kind.size:
            ImageDraw.Draw(self.image).text((x, baseline), text, **options)
            return
        scale, (above, below) = kind.size / font.size, font.getmetrics()
        large = Image.new("RGBA", (ceil(_advance(run, kind.size) / scale) or 1, above + below))
        ImageDraw.Draw(large).text((0, above), text, **options)
        size = (ceil(large.width * scale), ceil(large.height * scale))
        self.put(large.resize(size, Image.Resampling.LANCZOS), x, baseline - above * scale)


def _lacks_bold(run: Run, kind: Type, font: ImageFont.FreeTypeFont) -> bool:
    """The small Japanese fonts have one weight, which looks faint beside bold names and figures."""
    is_light = kind.style is not Style.PLAIN and font.getname()[1] == "Regular"
    return is_light and re.search(f"[{_UNSPACED}]", run.text) is not None


def _shaping(run: Run, font: ImageFont.FreeTypeFont) -> tuple[str, dict[str, Any]]:
    """Without Raqm, which needs FriBiDi, letters are put in order but are not joined."""
    if font.layout_engine == ImageFont.Layout.RAQM:
        return run.text, {"direction": "rtl" if run.from_right else "ltr"}
    return "".join(reversed(clusters(run.text))) if run.from_right else run.text, {}


def _advance(run: Run, size: int) -> float:
    if isinstance(run.face, Avatar):
        return size
    font = run.face.at(size)
    text, options = _shaping(run, font)
    return font.getlength(text, **options) * size / font.size


def _cut_short(line: str, kind: Type, room: float) -> str:
    kept = clusters(line)
    while kept and kind.width_of(line) > room:
        kept.pop()
        line = "".join(kept).rstrip() + "…"
    return line


def _wrapped(text: str, kind: Type, room: float) -> list[str]:
    """On the fewest lines, which keep their spaces. Two are made as even as they can be."""
    words = list(_unbroken(text, kind, room))
    lines = words[:1]
    for word in words[1:]:
        if kind.width_of((lines[-1] + word).strip()) <= room:
            lines[-1] += word
        else:
            lines.append(word)
    if len(lines) != 2:
        return lines
    halves = (["".join(words[:n]), "".join(words[n:])] for n in range(1, len(words)))
    return min(halves, key=lambda pair: max(kind.width_of(each.strip()) for each in pair))


def _unbroken(text: str, kind: Type, room: float) -> Iterator[str]:
    """Its words. What is isolated is a name, and counts as one word if a line can hold it."""
    words: list[str] = []
    for word in _BETWEEN_WORDS.split(text):
        words.append(word)
        if (whole := "".join(words)).count(ISOLATE) <= whole.count(END_ISOLATE):
            yield from [whole] if kind.width_of(whole.strip()) <= room else _cut(words, kind, room)
            words = []
    yield from _cut(words, kind, room)


def _cut(words: list[str], kind: Type, room: float) -> Iterator[str]:
    for word in words:
        yield from [word] if kind.width_of(word.strip()) <= room else _WITHIN_A_WORD.split(word)
