"""The regions of a President table."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from html import escape
from string import ascii_lowercase, digits
from typing import NamedTuple

from django.conf import settings

from accounts.avatars import Avatar
from games.access.people import Person
from games.live.screens.ending import ending, final_places, rounds_of
from games.live.screens.regions import Region, fill
from games.live.screens.scene import Nameplate, Scene, Screen
from games.live.state.table import Table
from games.models import GameSession
from games.models.sessions import LESSONS
from games.president import rule_regions
from games.rules.cards import JOKER, Cards, cards_in_words, rank_by_itself, rank_of, set_in_words
from games.rules.events import Play
from games.rules.messages import Message, and_list, sentences
from games.rules.president.tricks import Trick
from games.rules.president.view import Phase, View
from games.rules.ranking import mean_shares
from games.templatetags.cards import pickable
from games.words import in_words

TABLE = "games/president/table.html"
SEATS = "games/seats.html"
BASE_36 = digits + ascii_lowercase

# Every move asks for some of these, so they are made once.
PASSED, SKIPPED = Message("Passed"), Message("Skipped")
WAIT = Message("Wait for your turn.")
ANSWER = Message("Your turn: beat it or pass.")
CANNOT_ANSWER = Message("Your turn, but nothing beats it.")


class Chair(NamedTuple):
    plate: Nameplate
    chair: int | None
    title: str
    drinks: int
    family_friendly: bool


class EmptyChair(NamedTuple):
    seat: int
    stand_in: bool
    chair: int | None
    title: str
    drinks: int
    family_friendly: bool


class Figure(NamedTuple):
    avatar: Avatar
    title: str
    stand_in: bool


class Name(NamedTuple):
    plate: Nameplate


class Doing(NamedTuple):
    cards: int
    to_act: bool
    last_action: str = ""
    place: int | None = None
    """Once the seat is out."""
    fallen: bool = False


class LaidSet(NamedTuple):
    seat: int
    cards: Cards
    number: int | None = None
    """Its place in the trick, where its cards might not tell it from another."""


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
    duplicate: bool


class Actions(NamedTuple):
    prompt: str
    button: str = ""
    """``play``, ``give``, ``deal``, ``sweep``, ``hurry`` or ``skip``."""
    can_pass: bool = False
    my_turn: bool = False
    hint: bool = False
    owes: int = 0
    plays: tuple[Cards, ...] = ()
    lowest: Cards = ()
    """What goes back, at a table where only these ranks may."""


class Powers(NamedTuple):
    outranked: tuple[int, ...]
    sends_for_refills: bool
    family_friendly: bool


def public_backdrop(scene: Scene) -> Iterator[Region]:
    view: View = scene.view
    overview, titles = scene.overview, view.titles
    stays_put = view.options.duplicate and not view.phase.in_play
    chairs = sorted(view.order) if stays_put else view.order
    for seat in range(len(overview.table.seats)):
        chair = Chair(
            overview.nameplate(seat),
            chairs.index(seat) if seat in chairs else None,
            titles.get(seat, ""),
            overview.drinks.get(seat, 0),
            overview.table.setup.family_friendly,
        )
        yield Region(f"seat-{seat}", _draw_chair, chair)
    yield Region("result", f"{TABLE}#result", None if view.phase.in_play else _result(scene))
    yield ending(scene, {})


def _draw_chair(taken: Chair, language: str) -> str:
    """Each round changes every chair, for every language. Drawn apart, its three parts recur."""
    plate, chair, title, drinks, family_friendly = taken
    empty = EmptyChair(plate.seat, plate.stand_in, chair, title, drinks, family_friendly)
    # Only a stand-in's figure has words.
    shared = language if plate.stand_in else settings.LANGUAGE_CODE
    figure = fill(f"{SEATS}#sitter", Figure(plate.avatar, title, plate.stand_in), shared)
    name = fill(f"{SEATS}#name", Name(plate), language)
    return fill(f"{TABLE}#seat", empty, language).replace("<!--occupant-->", f"{figure} {name}")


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
            yield _doing(seat, cards, seat in awaited, "", view.places[seat], seat == view.fallen)
        else:
            yield _doing(seat, cards, seat in awaited, last_actions.get(seat, ""))
    yield Region("in-force", f"{TABLE}#in_force", rule_regions.in_force(view))
    if view.trick.decks == 1:
        yield Region("plays", _draw_plays, view.trick.plays[-2:] or None)
    else:
        yield Region("plays", _draw_numbered_plays, view.trick.plays or None)
    yield Region("caption", f"{TABLE}#caption", _caption(view, scene.overview.table.names))


def _draw_plays(plays: tuple[Play, ...], language: str) -> str:
    return "".join(
        fill(f"{TABLE}#play", LaidSet(play.seat, play.cards), language) for play in plays
    )


def _draw_numbered_plays(plays: tuple[Play, ...], language: str) -> str:
    laid = [LaidSet(play.seat, play.cards, number) for number, play in enumerate(plays, 1)]
    return "".join(fill(f"{TABLE}#play", each, language) for each in laid[-2:])


@lru_cache(maxsize=4096)
def _doing(
    seat: int,
    cards: int,
    to_act: bool,
    last_action: str = "",
    place: int | None = None,
    fallen: bool = False,
) -> Region:
    doing = Doing(cards, to_act, last_action, place, fallen)
    return Region(f"doing-{seat}", _draw_doing, doing)


@lru_cache(maxsize=8192)
def _draw_doing(doing: Doing, language: str) -> str:
    """There are a few sizes of hand and a few things to say, but thousands of pairs of them."""
    parts = Doing(doing.cards, to_act=False), doing._replace(cards=0)
    return " ".join(filter(None, [fill(f"{TABLE}#doing", part, language) for part in parts]))


def _last_actions(trick: Trick) -> dict[int | None, str]:
    actions: dict[int | None, str] = {}
    if top := trick.top:
        single = rank_by_itself(JOKER) if top[0].rank == JOKER else top[0].label
        actions[trick.plays[-1].seat] = single if len(top) == 1 else set_in_words(top)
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
    return Caption(view.trick.needs if plays else rule_regions.who_leads(view, names[view.turn]))


def _result(scene: Scene) -> Hierarchy:
    view: View = scene.view
    table, over = scene.overview.table, view.phase is Phase.OVER
    # Duplicate deals do not add up to an order.
    duplicate = view.options.duplicate
    if duplicate:
        ranking = _last_deal(scene)
    else:
        ranking = _final_ranking(scene) if over else _new_order(view, table)
    # A position that is played again has the number of its round, and none of those before it.
    rounds = len(scene.results) if over else view.rounds
    return Hierarchy(rounds, over, tuple(ranking), table.setup.family_friendly, duplicate)


def _new_order(view: View, table: Table) -> Iterator[Rank]:
    for place, seat in enumerate(view.order, 1):
        yield Rank(place, table.names[seat], table.avatars[seat], view.titles[seat])


def _last_deal(scene: Scene) -> Iterator[Rank]:
    table = scene.overview.table
    for each in scene.results[-1] if scene.results else ():
        yield Rank(each.place, table.names[each.seat], table.avatars[each.seat])


def _final_ranking(scene: Scene) -> Iterator[Rank]:
    """As on the session's score sheet. Titles would mislead: they come of the last round alone."""
    names, avatars = scene.overview.table.names, scene.overview.table.avatars
    if len(scene.results) == 1:
        for each in scene.results[0]:
            yield Rank(each.place, names[each.seat], avatars[each.seat], each.title)
        return
    places, shares = final_places(scene), mean_shares(rounds_of(scene))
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
    has_orders = view.titled and scene.overview.table.purpose not in LESSONS
    if view.seat is not None and has_orders and view.phase is not Phase.OVER:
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
    """A play's rank, its number as one digit in base 36, then its words: ``92two 9s;``."""
    words = escape(in_words(set_in_words(cards), language))
    return f"{rank_of(cards)}{BASE_36[len(cards)]}{words};"


def _actions(scene: Scene, view: View, person: Person | None) -> Actions | None:
    table = scene.overview.table
    if view.turn is None:
        return _exchange(view, table)
    my_turn = view.my_turn
    if view.phase is Phase.DEAL:
        prompt = _who_deals(scene, view, table.names[view.turn])
        if rule_regions.fell_at_the_end(view):
            prompt = sentences(rule_regions.downfall(view, table.names), prompt)
        button = "deal" if my_turn else "hurry" if scene.may_hurry(person) else ""
        return Actions(prompt, button, my_turn=my_turn)
    if view.fallen is not None and view.fallen == view.seat:
        button = "skip" if len(table.people) == 1 else ""
        return Actions(rule_regions.downfall(view, table.names), button)
    if view.seat in view.out and len(table.people) == 1:
        return Actions(Message("You are out of cards."), "skip")
    if my_turn and view.phase is Phase.SWEEP:
        return Actions(Message("You are in the last chair, so you sweep."), "sweep")
    button = "play" if view.hand else ""
    if not my_turn:
        waiting = WAIT if view.hand else Message("You are out.") if view.seat in view.out else ""
        return Actions(waiting, button, hint=_offers_hint(table) and bool(button))
    plays, answers = view.plays, bool(view.trick.plays)
    prompt = rule_regions.your_lead(view) if not answers else ANSWER if plays else CANNOT_ANSWER
    return Actions(prompt, button, answers, my_turn=True, hint=_offers_hint(table), plays=plays)


def _offers_hint(table: Table) -> bool:
    """The expert's advice might contradict a guide's."""
    return table.gives_hints and table.purpose != GameSession.Purpose.GUIDED


def _who_deals(scene: Scene, view: View, dealer: str) -> Message:
    if not view.my_turn:
        return Message("{name} deals next.", name=dealer)
    if scene.results[-1][-1].seat == view.seat:
        return Message("You came last, so you deal.")
    return Message("You are now in the last chair, so you deal.")


def _exchange(view: View, table: Table) -> Actions | None:
    if owes := view.owes:
        giving = Actions("", "give", my_turn=True, hint=_offers_hint(table), owes=owes)
        if view.swap and view.swap.lowest_only:
            return giving._replace(prompt=rule_regions.lowest_go_back(owes), lowest=view.gifts[0])
        prompt = Message("Pick {cards} to give back.", cards=cards_in_words(owes))
        return giving._replace(prompt=prompt)
    if waiting := [table.names[seat] for seat in rule_regions.givers(view)]:
        return Actions(Message("Waiting for {names} to give cards back.", names=and_list(*waiting)))
    return None


SCREEN = Screen(public, private, public_backdrop, private_backdrop)
