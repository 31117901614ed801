"""The regions of a President table."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from html import escape
from typing import NamedTuple

from accounts.avatars import Avatar
from games.access.people import Person
from games.live.screens.ending import ending, rounds_of
from games.live.screens.regions import Region, fill
from games.live.screens.scene import Nameplate, Scene, Screen
from games.live.state.table import Table
from games.president import rule_regions
from games.rules.cards import Cards, cards_in_words, set_in_words
from games.rules.events import Play
from games.rules.messages import Message, and_list
from games.rules.president.tricks import Trick
from games.rules.president.view import Phase, View
from games.rules.ranking import mean_shares, session_places
from games.templatetags.cards import pickable
from games.words import in_words

TABLE = "games/president/table.html"

# Every move asks for some of these, so they are made once.
PASSED, SKIPPED = Message("Passed"), Message("Skipped")
WAIT = Message("Wait for your turn.")
LEAD = Message("Your lead: any cards of one rank.")
ANSWER = Message("Your turn: beat it or pass.")
CANNOT_ANSWER = Message("Your turn, but nothing beats it.")


class Chair(NamedTuple):
    plate: Nameplate
    chair: int | None
    title: str
    drinks: int
    family_friendly: bool


class Doing(NamedTuple):
    cards: int
    to_act: bool
    last_action: str = ""
    place: int | None = None
    """Once the seat is out."""


class LaidSet(NamedTuple):
    seat: int
    cards: Cards


class Caption(NamedTuple):
    """What stands under the trick."""

    text: Message
    won: bool = False


class Rank(NamedTuple):
    place: int
    name: str
    avatar: Avatar
    title: str = ""
    percent_beaten: Fraction | None = None


class Hierarchy(NamedTuple):
    round: int
    over: bool
    ranking: tuple[Rank, ...]
    family_friendly: bool


class Actions(NamedTuple):
    prompt: str
    button: str = ""
    """``play``, ``give``, ``deal``, ``sweep``, ``hurry`` or ``skip``."""
    can_pass: bool = False
    my_turn: bool = False
    hint: bool = False
    owes: int = 0
    plays: tuple[Cards, ...] = ()


class Powers(NamedTuple):
    outranked: tuple[int, ...]
    sends_for_refills: bool
    family_friendly: bool


def public_backdrop(scene: Scene) -> Iterator[Region]:
    view: View = scene.view
    overview, titles = scene.overview, view.titles
    for seat in range(len(overview.table.seats)):
        chair = Chair(
            overview.nameplate(seat),
            view.order.index(seat) if seat in view.order else None,
            titles.get(seat, ""),
            overview.drinks.get(seat, 0),
            overview.table.setup.family_friendly,
        )
        yield Region(f"seat-{seat}", f"{TABLE}#seat", chair)
    yield Region("result", f"{TABLE}#result", None if view.phase.in_play else _result(scene))
    yield ending(scene, {})


def public(scene: Scene) -> Iterator[Region]:
    view: View = scene.view
    in_play, awaited = view.phase.in_play, [view.turn, *rule_regions.givers(view)]
    last_actions = _last_actions(view.trick)
    for seat, cards in enumerate(view.counts):
        if seat not in view.order:
            yield Region(f"doing-{seat}", f"{TABLE}#doing", None)
        elif not in_play:
            yield _doing(seat, 0, seat in awaited)
        elif seat in view.out:
            yield _doing(seat, cards, seat in awaited, place=view.places[seat])
        else:
            yield _doing(seat, cards, seat in awaited, last_actions.get(seat, ""))
    yield Region("in-force", f"{TABLE}#in_force", rule_regions.in_force(view))
    yield Region("plays", _draw_plays, view.trick.plays[-2:] or None)
    yield Region("caption", f"{TABLE}#caption", _caption(view, scene.overview.table.names))


def _draw_plays(plays: tuple[Play, ...], language: str) -> str:
    return "".join(
        fill(f"{TABLE}#play", LaidSet(play.seat, play.cards), language) for play in plays
    )


@lru_cache(maxsize=4096)
def _doing(
    seat: int, cards: int, to_act: bool, last_action: str = "", place: int | None = None
) -> Region:
    return Region(f"doing-{seat}", f"{TABLE}#doing", Doing(cards, to_act, last_action, place))


def _last_actions(trick: Trick) -> dict[int | None, str]:
    actions: dict[int | None, str] = {}
    if top := trick.top:
        actions[trick.plays[-1].seat] = set_in_words(top) if len(top) > 1 else top[0].sign
    for seat in (*trick.passed, *trick.locked_out):
        actions[seat] = PASSED
    actions[trick.skipped] = SKIPPED
    return actions


def _caption(view: View, names: tuple[str, ...]) -> Caption | None:
    plays = view.trick.plays
    if view.phase is Phase.EXCHANGE:
        return Caption(Message("Cards are changing hands"))
    if view.phase is Phase.SWEEP:
        return Caption(Message("{name} takes the trick", name=names[plays[-1].seat]), won=True)
    if view.phase is not Phase.PLAY or view.turn is None:
        return None
    return Caption(view.trick.needs if plays else Message("{name} leads", name=names[view.turn]))


def _result(scene: Scene) -> Hierarchy:
    view: View = scene.view
    table, over = scene.overview.table, view.phase is Phase.OVER
    ranking = _final_ranking(scene) if over else _new_order(view, table)
    return Hierarchy(view.rounds, over, tuple(ranking), table.setup.family_friendly)


def _new_order(view: View, table: Table) -> Iterator[Rank]:
    for place, seat in enumerate(view.order, 1):
        yield Rank(place, table.names[seat], table.avatars[seat], view.titles[seat])


def _final_ranking(scene: Scene) -> Iterator[Rank]:
    """As on the session's score sheet. Titles would mislead: they come of the last round alone."""
    names, avatars = scene.overview.table.names, scene.overview.table.avatars
    if len(scene.results) == 1:
        for each in scene.results[0]:
            yield Rank(each.place, names[each.seat], avatars[each.seat], each.title)
        return
    rounds = rounds_of(scene)
    places, shares = session_places(rounds), mean_shares(rounds)
    for seat in sorted(places, key=lambda seat: (places[seat], seat)):
        yield Rank(places[seat], names[seat], avatars[seat], percent_beaten=100 * shares[seat])


def private(scene: Scene, view: View, person: Person | None) -> tuple[Region, ...]:
    return (
        Region("hand", pickable, view.hand if view.phase.in_play else None),
        Region("swap", f"{TABLE}#swap", rule_regions.swapped(view, scene.overview.table.names)),
        Region("actions", _draw_actions, _actions(scene, view, person)),
    )


def private_backdrop(scene: Scene, view: View) -> Iterator[Region]:
    powers = None
    if view.seat is not None and view.rounds and view.phase is not Phase.OVER:
        family_friendly = scene.overview.table.setup.family_friendly
        powers = Powers(view.outranked, view.seat == view.order[0], family_friendly)
    yield Region("powers", f"{TABLE}#powers", powers)


def _draw_actions(actions: Actions, language: str) -> str:
    """The plays differ from hand to hand, so they go in after the rest, which always recurs."""
    if not actions.plays:
        return fill(f"{TABLE}#actions", actions, language)
    html = fill(f"{TABLE}#actions", actions._replace(plays=()), language)
    plays = "".join([_for_the_button(cards, language) for cards in actions.plays])
    return html.replace('data-plays=""', f'data-plays="{plays}"')


@cache
def _for_the_button(cards: Cards, language: str) -> str:
    """A play's rank and number, then its words: ``92two 9s;``."""
    return f"{cards[0].rank}{len(cards)}{escape(in_words(set_in_words(cards), language))};"


def _actions(scene: Scene, view: View, person: Person | None) -> Actions | None:
    table = scene.overview.table
    if view.turn is None:
        return _exchange(view, table)
    my_turn = view.my_turn
    if view.phase is Phase.DEAL:
        name = table.names[view.turn]
        if my_turn:
            if scene.results[-1][-1].seat == view.seat:
                return Actions(Message("You came last, so you deal."), "deal", my_turn=True)
            return Actions(
                Message("You are now in the last chair, so you deal."), "deal", my_turn=True
            )
        return Actions(
            Message("{name} deals next.", name=name), "hurry" if scene.may_hurry(person) else ""
        )
    if view.seat in view.out and len(table.people) == 1:
        return Actions(Message("You are out of cards."), "skip")
    if my_turn and view.phase is Phase.SWEEP:
        return Actions(Message("You are in the last chair, so you sweep."), "sweep")
    button = "play" if view.hand else ""
    if not my_turn:
        prompt = WAIT if view.hand else Message("You are out.") if view.seat in view.out else ""
        return Actions(prompt, button, hint=table.gives_hints and bool(button))
    plays, answers = view.plays, bool(view.trick.plays)
    prompt = LEAD if not answers else ANSWER if plays else CANNOT_ANSWER
    return Actions(prompt, button, answers, my_turn=True, hint=table.gives_hints, plays=plays)


def _exchange(view: View, table: Table) -> Actions | None:
    if view.owes:
        prompt = Message("Pick {cards} to give back.", cards=cards_in_words(view.owes))
        return Actions(prompt, "give", my_turn=True, hint=table.gives_hints, owes=view.owes)
    if waiting := [table.names[seat] for seat in rule_regions.givers(view)]:
        return Actions(Message("Waiting for {names} to give cards back.", names=and_list(*waiting)))
    return None


SCREEN = Screen(public, private, public_backdrop, private_backdrop)
