"""Splits a game night into tables."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import combinations
from math import ceil
from random import Random
from typing import TypeVar

Who = TypeVar("Who")

BEST_SIZE = 6
TONIGHT = 1000.0
"""What a meeting earlier tonight weighs. One on the night before weighs 1, and each older half."""
SEARCH_EFFORT = 150
"""Players times fresh starts. A small night gains most from starting again, and can afford to."""
ROUNDING = 1e-9

Friction = Callable[[Who, Who], float]
"""How much better it would be for two players to sit at different tables."""


def split(players: Sequence[Who], fewest: int, most: int) -> list[Sequence[Who]]:
    """Tables of legal sizes that differ by one at most, filled in order; none if none can be."""
    counts = table_counts(len(players), fewest, most)
    return _cut(players, counts[0]) if counts else []


def _cut(players: Sequence[Who], count: int) -> list[Sequence[Who]]:
    total = len(players)
    return [players[n * total // count : (n + 1) * total // count] for n in range(count)]


def table_counts(total: int, fewest: int, most: int, *, alike: bool = False) -> list[int]:
    """Each number of tables that could seat so many players, the best first.

    For tables that should be ``alike``, it matters most that each has another of its size.
    """
    counts = (n for n in range(1, total + 1) if n * fewest <= total <= n * most)
    nearest = sorted(counts, key=lambda n: abs(total / n - BEST_SIZE))
    return sorted(nearest, key=lambda n: (n == 1, _unmatched(total, n))) if alike else nearest


def _unmatched(total: int, count: int) -> int:
    """How many players would be at a table whose size no other has."""
    sizes = Counter(map(len, _cut(range(total), count)))
    return sum(size for size, tables in sizes.items() if tables == 1)


def arrange(
    players: Sequence[Who],
    fewest: int,
    most: int,
    together: Iterable[Collection[Who]] = (),
    *,
    alike: bool = False,
) -> list[list[Who]]:
    """As ``split``, but each group shares a table wherever legal tables allow it."""
    return _in_order(_pack(players, fewest, most, together, alike), players)


def by_strength(
    strongest_first: Sequence[Who],
    fewest: int,
    most: int,
    together: Iterable[Collection[Who]] = (),
    *,
    alike: bool = False,
) -> list[list[Who]]:
    """As ``arrange``, with each group among those who are nearest to it in strength."""
    rank = {who: n for n, who in enumerate(strongest_first)}
    tables = _pack(strongest_first, fewest, most, together, alike)
    if any(len(party) > 1 for table in tables for party in table):
        _improve(tables, lambda one, other: (rank[one] - rank[other]) ** 2)
    return sorted(_in_order(tables, strongest_first), key=lambda table: rank[table[0]])


def mix(
    players: Sequence[Who],
    fewest: int,
    most: int,
    met: Mapping[frozenset[Who], float],
    chance: Random,
    together: Collection[Collection[Who]] = (),
    *,
    alike: bool = False,
) -> list[list[Who]]:
    """As ``arrange``, with as little as it can find of the weight of those who have ``met``."""
    weights: dict[Who, dict[Who, float]] = {who: {} for who in players}
    for (one, other), weight in met.items():
        if one in weights and other in weights:
            weights[one][other] = weights[other][one] = weight

    def attempt() -> list[list[Who]]:
        order = chance.sample(players, len(players))
        tables = _pack(order, fewest, most, together, alike)
        _improve(tables, lambda one, other: weights[one].get(other, 0))
        return _in_order(tables, order)

    attempts = (attempt() for _ in range(max(1, SEARCH_EFFORT // max(1, len(players)))))
    return min(attempts, key=lambda tables: repetition(tables, met))


def meetings(tables: Iterable[tuple[int, Collection[Who]]]) -> dict[frozenset[Who], float]:
    """The weight of each pair, from past tables, each with how many nights ago it was."""
    met: dict[frozenset[Who], float] = {}
    for nights_ago, players in tables:
        weight = 0.5 ** (nights_ago - 1) if nights_ago else TONIGHT
        for pair in map(frozenset, combinations(set(players), 2)):
            met[pair] = met.get(pair, 0) + weight
    return met


def repetition(tables: Iterable[Collection[Who]], met: Mapping[frozenset[Who], float]) -> float:
    return sum(met.get(frozenset(pair), 0) for table in tables for pair in combinations(table, 2))


Table = list[tuple[Who, ...]]
"""Its parties: each is one player, or a group that moves as one."""


def _in_order(tables: list[Table[Who]], players: Sequence[Who]) -> list[list[Who]]:
    order = {who: n for n, who in enumerate(players)}
    return [
        sorted((who for party in table for who in party), key=order.__getitem__) for table in tables
    ]


def _pack(
    players: Sequence[Who], fewest: int, most: int, together: Iterable[Collection[Who]], alike: bool
) -> list[Table[Who]]:
    if not (counts := table_counts(len(players), fewest, most, alike=alike)):
        return []
    groups = [
        part for group in together for part in _parts([p for p in players if p in group], most)
    ]
    while True:
        groups = sorted((group for group in groups if len(group) > 1), key=len, reverse=True)
        grouped = {who for group in groups for who in group}
        alone = [who for who in players if who not in grouped]
        for count in counts:
            places = _place([*map(len, groups)], len(alone), count, fewest, most)
            if places is not None:
                return _fill(groups, places, alone, count)
        # No legal tables keep them all whole. The largest group can best spare someone.
        groups[0] = groups[0][:-1]


def _parts(group: list[Who], most: int) -> list[tuple[Who, ...]]:
    """One that no table could hold is cut evenly."""
    return [tuple(part) for part in _cut(group, ceil(len(group) / most))]


def _place(groups: list[int], alone: int, count: int, fewest: int, most: int) -> list[int] | None:
    """A table for a group of each size, such that those who are alone can make them all legal."""
    sizes, places = [0] * count, [0] * len(groups)
    dead_ends: set[tuple[int, ...]] = set()

    def place_from(first: int) -> bool:
        shape = tuple(sorted(sizes))
        lacking = sum(max(0, fewest - size) for size in sizes)
        if shape in dead_ends or lacking > alone + sum(groups[first:]):
            return False
        if first == len(groups):
            return True
        for size in sorted({size for size in sizes if size + groups[first] <= most}):
            places[first] = table = sizes.index(size)
            sizes[table] += groups[first]
            if place_from(first + 1):
                return True
            sizes[table] -= groups[first]
        dead_ends.add(shape)
        return False

    return places if place_from(0) else None


def _fill(
    groups: list[tuple[Who, ...]], places: list[int], alone: list[Who], count: int
) -> list[Table[Who]]:
    """Those who are alone even the tables out, in order."""
    if not groups:
        return [[(who,) for who in table] for table in _cut(alone, count)]
    tables: list[Table[Who]] = [[] for _ in range(count)]
    sizes = [0] * count
    for group, place in zip(groups, places, strict=True):
        tables[place].append(group)
        sizes[place] += len(group)
    free: Counter[int] = Counter()
    for _ in alone:
        free[min(range(count), key=lambda n: sizes[n] + free[n])] += 1
    for who, place in zip(alone, sorted(free.elements()), strict=True):
        tables[place].append((who,))
    return tables


def _improve(tables: list[Table[Who]], friction: Friction[Who]) -> None:
    """Swaps players between tables, whose sizes stay, until no swap lessens the friction."""
    while sum(_swap(one, other, friction) for one, other in combinations(tables, 2)):
        pass


def _swap(one: Table[Who], other: Table[Who], friction: Friction[Who]) -> bool:
    """Makes the best exchange between two tables, if any is a gain."""

    def between(some: Table[Who], others: Table[Who]) -> float:
        return sum(friction(a, b) for party in some for rest in others for a in party for b in rest)

    def relief(moving: Table[Who], here: Table[Who], there: Table[Who]) -> float:
        staying = [party for party in here if party not in moving]
        return between(moving, staying) - between(moving, there)

    leaving = [(each, relief(each, one, other)) for each in _movers(one, other)]
    coming = [(each, relief(each, other, one)) for each in _movers(other, one)]
    # Each relief counts sitting with those who move the other way, which will not happen.
    exchanges = (
        (out_relief + in_relief + 2 * between(out, into), out, into)
        for out, out_relief in leaving
        for into, in_relief in coming
        if sum(map(len, out)) == sum(map(len, into))
    )
    gain, out, into = max(exchanges, key=lambda exchange: exchange[0], default=(0, [], []))
    if gain < ROUNDING:
        return False
    one[:] = [party for party in one if party not in out] + into
    other[:] = [party for party in other if party not in into] + out
    return True


def _movers(table: Table[Who], other: Table[Who]) -> list[Table[Who]]:
    """Any party, and runs of lone players who could change places with a group at the other."""
    alone: Table[Who] = [party for party in table if len(party) == 1]
    sizes = {len(party) for party in other} - {1}
    runs = [alone[n : n + size] for size in sizes for n in range(len(alone) - size + 1)]
    return [[party] for party in table] + runs
