"""Lays charts out for the templates to draw.

Positions are percentages, so a chart stretches to any width while its text keeps its size.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle
from math import ceil, floor, log10
from typing import Any, NamedTuple, Self

from django.utils.formats import number_format
from django.utils.text import Truncator
from django.utils.translation import gettext, pgettext

from accounts.avatars import Avatar

PLAIN_COLOURS = ("blue", "orange", "green", "plum")
"""For lines that are not a player's."""
PATTERNS = ("solid", "dashed", "dotted", "dash-dot")
"""Tell apart lines of one colour, or of nearly one."""
LOOKS_LIKE = {"mint": "green", "lime": "green", "olive": "gold", "wine": "red", "brown": "orange"}
MOST_X_LABELS = 4
MOST_SHORT_X_LABELS = 10
MOST_Y_LABELS = 14
LONGEST_LABEL = 10
LABEL_PIXELS = 22


class Point(NamedTuple):
    column: int
    value: float
    label: str
    detail: str = ""
    """What the table says, if that is more than the label."""
    margin: float = 0


class Series(NamedTuple):
    name: str
    points: Sequence[Point]
    avatar: Avatar | None = None
    """If the line is a player's."""


class Label(NamedTuple):
    x: str
    y: str
    text: str


class Stroke(NamedTuple):
    name: str
    short_name: str
    avatar: Avatar | None
    colour: str
    pattern: str
    path: str
    band: str
    marks: list[Label]
    name_y: str
    end_y: str
    """Empty if the line stops before the last column."""


@dataclass
class LineChart:
    question: str
    columns: Sequence[str]
    series: Sequence[Series]
    heading: str = ""
    """Names the columns."""
    places: int = 0
    """If the values are places: how many there are. First is then at the top."""
    top: str = ""
    bottom: str = ""
    limit: float | None = None
    from_zero: bool = True
    ticks: list[float] = field(init=False)

    @classmethod
    def by_round(
        cls, question: str, numbers: Sequence[int], series: Sequence[Series], **more: Any
    ) -> Self:
        short = pgettext("short for a round", "R{number}")
        columns = [short.format(number=number) for number in numbers]
        return cls(question, columns, series, gettext("Round"), **more)

    def __post_init__(self) -> None:
        self.series = [each for each in self.series if each.points]
        if self.places:
            self.ticks = list(range(max(self.places, 2), 0, -1))
            return
        points = [point for each in self.series for point in each.points]
        values = [p.value + way * p.margin for p in points for way in (-1, 1)]
        if self.from_zero:
            values += [0, self.limit or 0]
        self.ticks = _round_steps(min(values, default=0), max(values, default=1))

    @property
    def height(self) -> int:
        return max(220, min(30 * self.places, 360), (LABEL_PIXELS + 2) * len(self.series))

    @property
    def y_axis(self) -> list[Label]:
        shown = self.ticks[:: -ceil(len(self.ticks) / MOST_Y_LABELS)]
        return [Label("0", f"{self._y(tick):.1f}", number_format(f"{tick:g}")) for tick in shown]

    @property
    def x_axis(self) -> list[Label]:
        short = all(len(column) <= 3 for column in self.columns)
        every = ceil(len(self.columns) / (MOST_SHORT_X_LABELS if short else MOST_X_LABELS))
        shown = range(len(self.columns) - 1, -1, -max(every, 1))
        return [Label(f"{self._x(column):.1f}", "100", self.columns[column]) for column in shown]

    @property
    def limit_y(self) -> str:
        return "" if self.limit is None else f"{self._y(self.limit):.1f}"

    @property
    def has_faces(self) -> bool:
        return any(each.avatar for each in self.series)

    @cached_property
    def strokes(self) -> list[Stroke]:
        ends = [self._y(each.points[-1].value) for each in self.series]
        name_ys = _spread(ends, 100 * LABEL_PIXELS / self.height)
        colours = [
            each.avatar.colour if each.avatar else plain
            for each, plain in zip(self.series, cycle(PLAIN_COLOURS))
        ]
        return [
            self._stroke(self.series[n], colours[n], pattern, name_ys[n])
            for n, pattern in enumerate(_patterns(colours))
        ]

    @property
    def rows(self) -> list[tuple[str, list[str]]]:
        """The same figures as a table: a row for each column of the chart."""
        cells = [{p.column: p.detail or p.label for p in each.points} for each in self.series]
        return [(name, [each.get(n, "") for each in cells]) for n, name in enumerate(self.columns)]

    def _stroke(self, series: Series, colour: str, pattern: str, name_y: float) -> Stroke:
        def edge(way: int) -> list[str]:
            return [
                f"{self._x(p.column):.1f},{self._y(p.value + way * p.margin):.1f}"
                for p in series.points
            ]

        band = edge(1) + edge(-1)[::-1] if series.points[0].margin else []
        marks = [
            Label(f"{self._x(p.column):.1f}", f"{self._y(p.value):.1f}", p.label)
            for p in series.points
        ]
        reaches_the_end = series.points[-1].column == len(self.columns) - 1
        return Stroke(
            series.name,
            self._short(str(series.name)),
            series.avatar,
            colour,
            pattern,
            " ".join(edge(0)),
            " ".join(band),
            marks,
            f"{name_y:.1f}",
            marks[-1].y if reaches_the_end else "",
        )

    def _short(self, name: str) -> str:
        """A long name gives way to its first word, unless another starts the same."""
        first = name.partition(" ")[0]
        alike = sum(str(each.name).partition(" ")[0] == first for each in self.series)
        short = Truncator(first if len(name) > LONGEST_LABEL and alike == 1 else name)
        # SVG has no <bdi>, and these marks do its work.
        return f"\u2068{short.chars(LONGEST_LABEL)}\u2069"

    def _x(self, column: int) -> float:
        return 100 * column / (len(self.columns) - 1) if len(self.columns) > 1 else 100

    def _y(self, value: float) -> float:
        return abs(100 * (self.ticks[-1] - value) / (self.ticks[-1] - self.ticks[0]))


def _patterns(colours: Sequence[str]) -> list[str]:
    """Each line takes the pattern least used by its own colour, and then by those like it."""
    patterns, own, alike = [], Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for colour in colours:
        family = LOOKS_LIKE.get(colour, colour)
        uses = [(own[colour, each], alike[family, each]) for each in PATTERNS]
        patterns.append(pattern := PATTERNS[uses.index(min(uses))])
        own[colour, pattern] += 1
        alike[family, pattern] += 1
    return patterns


def _round_steps(low: float, high: float) -> list[float]:
    """About five round figures that take in both."""
    rough = max(high - low, 1) / 5
    unit: float = 10 ** floor(log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    first = floor(low / step)
    return [n * step for n in range(first, max(ceil(high / step), first + 1) + 1)]


def _spread(wanted: Sequence[float], gap: float) -> dict[int, float]:
    """Moves labels apart, as little as keeps them a gap from each other and within 0 to 100."""
    order = sorted(range(len(wanted)), key=lambda index: wanted[index])
    placed, free = {}, 0.0
    for index in order:
        placed[index] = max(wanted[index], free)
        free = placed[index] + gap
    free = 100.0
    for index in reversed(order):
        placed[index] = min(placed[index], free)
        free = placed[index] - gap
    return placed


class Bar(NamedTuple):
    label: str
    times: int
    out_of: int

    @property
    def percent(self) -> str:
        return f"{100 * self.times / max(self.out_of, 1):.0f}"
