"""Looking back on a round: what each deal was worth, and where a better move was missed."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from games.bots.president.opening import Opening
from games.bots.president.packed import pack
from games.bots.president.playout import Playout, Position
from games.bots.president.search import HABITS, Search, choices
from games.rules.cards import Cards, in_rank_order, without
from games.rules.events import Deal, Give, Pass, Play, parse_event
from games.rules.fields import Json
from games.rules.game import Move
from games.rules.president.game import President
from games.rules.president.options import Options
from games.rules.president.state import State
from games.rules.president.tricks import WEAKEST_FIRST
from games.rules.president.view import View

DEALS = 400
CLEAR_GAIN = 0.25
"""The fewest places that a move must have cost to be worth pointing out."""
CLEAR_ERRORS = 3
"""By how many standard errors the cost must also stand clear of nothing."""


class Lesson(NamedTuple):
    better: Move
    gain: float
    """How many places higher it finishes, on average."""


def expected_place(hand: Cards, seat: int, dealt: State, chance: Random) -> float:
    """Where this hand usually finishes from this chair, among players of everyday skill.

    Of the game just dealt, only the chairs and the rules are used: the other hands are redealt.
    """
    options, players = dealt.options, len(dealt.order)
    opening, start = Opening(dealt, seat), Position(titled=dealt.titled)
    mine, places = in_rank_order(hand, WEAKEST_FIRST), []
    for hands in _redeals(hand, opening.me, options, players, chance):
        habits = chance.choices(HABITS, k=players)
        opening.take_tribute(hands)
        opening.give_back(hands, habits)
        leader = opening.leader(hands, mine, chance)
        places.append(Playout(options, hands, habits, start).place_from_lead(opening.me, leader))
    return fmean(places)


def _redeals(
    hand: Cards, me: int, options: Options, players: int, chance: Random
) -> Iterator[list[int]]:
    mine, sizes = pack(hand, WEAKEST_FIRST), options.hand_sizes(players)
    rest = [pack([card], WEAKEST_FIRST) for card in without(options.pack, hand)]
    for _ in range(DEALS):
        chance.shuffle(rest)
        cards = iter(rest)
        yield [mine if chair == me else sum(islice(cards, n)) for chair, n in enumerate(sizes)]


def lesson(view: View, made: Move, chance: Random) -> Lesson | None:
    """The move that the expert clearly prefers, knowing only what this seat knew."""
    if len(moves := choices(view)) < 2:
        return None
    search = Search(view, chance)
    better = search.best(moves)
    if pack(better.cards, WEAKEST_FIRST) == pack(made.cards, WEAKEST_FIRST):
        return None
    # On fresh deals, since the ones that chose the move flatter it.
    gains = [was - best for was, best in zip(*search.places([made, better], DEALS), strict=True)]
    gain, error = fmean(gains), stdev(gains) / sqrt(DEALS)
    return Lesson(better, gain) if gain >= max(CLEAR_GAIN, CLEAR_ERRORS * error) else None


class Verdict(NamedTuple):
    """What one seat's deal was worth, and what it missed."""

    expected: float
    lessons: dict[int, Lesson]
    """By the index of the event within the round."""


def review(game: President, events: Sequence[Json], chance: Random) -> dict[int, Verdict]:
    """For each seat of the round that these events of a record play out, from its deal on.

    Moves that a bot or the clock made are not a person's decisions, and teach nothing.
    """
    verdicts: dict[int, Verdict] = {}
    for index, data in enumerate(events):
        event = parse_event(data)
        before, game = game, game.apply(event)
        if isinstance(event, Deal):
            for seat in game.order:
                verdicts[seat] = Verdict(expected_place(event.hands[seat], seat, game, chance), {})
        elif isinstance(event, Play | Pass | Give) and not data.get("by"):
            made = Move(data["type"], () if isinstance(event, Pass) else event.cards)
            if found := lesson(before.view(event.seat), made, chance):
                verdicts[event.seat].lessons[index] = found
    return verdicts
