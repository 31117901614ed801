"""Bots for President."""

from collections.abc import Callable
from functools import partial
from random import Random

from games.bots.plan import SECONDS_TO_READ_RESULT, Bot, Plan
from games.bots.president.habits import Casual, Habit, Steady
from games.bots.president.packed import RANK_AND_SIZE, pack, unpack
from games.bots.president.search import Search, choices
from games.bots.president.terms import terms_of
from games.rules.game import Move
from games.rules.president.view import Phase, View


def by_habit(habit: type[Habit], view: View) -> Move:
    trick, terms = view.trick, terms_of(view.options, len(view.order), view.trick.reversed)
    hand = pack(view.hand, trick.ranks)
    if view.owes:
        return Move("give", unpack(habit.give(hand, view.owes, terms), view.hand, trick.ranks))
    if trick.plays:
        rank, size = RANK_AND_SIZE[pack(trick.top, trick.ranks)]
        cards = habit.follow(hand, rank if trick.takes_equal else rank + 1, size, terms)
    else:
        cards = habit.lead(hand, terms)
    return Move("play", unpack(cards, view.hand, trick.ranks)) if cards else Move("pass")


def by_search(view: View, chance: Random) -> Move:
    moves = list(dict.fromkeys([by_habit(Steady, view), *choices(view)]))
    return Search(view, chance).best(moves) if len(moves) > 1 else moves[0]


def must_decide(view: View) -> bool:
    return bool(view.owes) or (view.my_turn and view.phase is Phase.PLAY)


def casual(view: View, chance: Random) -> Plan | None:
    return _plan(view, chance, partial(by_habit, Casual))


def steady(view: View, chance: Random) -> Plan | None:
    return _plan(view, chance, partial(by_habit, Steady))


def expert(view: View, chance: Random) -> Plan | None:
    return _plan(view, chance, partial(by_search, chance=chance))


def _plan(view: View, chance: Random, decide: Callable[[View], Move]) -> Plan | None:
    if must_decide(view):
        # A pass takes as long whether or not it was forced, or it would give the hand away.
        move = decide(view)
        return Plan(move, chance.uniform(*SECONDS[move.type]))
    if not view.my_turn:
        return None
    if view.phase is Phase.DEAL:
        return Plan(Move("deal"), SECONDS_TO_READ_RESULT)
    return Plan(Move("sweep"), chance.uniform(1.1, 1.5))


SECONDS = {"pass": (0.6, 1.2), "play": (0.8, 1.7), "give": (2.0, 3.5)}
LEVELS: dict[str, Bot] = {"casual": casual, "steady": steady, "expert": expert}
UNDERSTUDIES = {"expert": "steady"}
ADVISER = "expert"
