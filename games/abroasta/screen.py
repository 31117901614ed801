"""The regions of an Abroasta table."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from accounts.avatars import Avatar
from games.abroasta.thickness import edges_of, thickness_of
from games.access.people import Person
from games.live.screens.ending import ending
from games.live.screens.regions import Region
from games.live.screens.scene import Nameplate, Scene, Screen
from games.rules.abroasta.pack import starting_aces
from games.rules.abroasta.view import Phase, Score, Slots, View
from games.rules.cards import Card, Cards
from games.rules.messages import Message
from games.rules.ranking import places_by

TABLE = "games/abroasta/table.html"
# Every move asks for one of these, so they are made once.
WATCH = Message("The race is on.")
LAY = Message("Lay a starting ace, or one higher than a pile.")


class Racer(NamedTuple):
    plate: Nameplate
    total: int


class Doing(NamedTuple):
    cards: int | None
    mark: str
    """``dealer``, ``ready``, ``finisher`` or nothing."""


class Place(NamedTuple):
    card: Card
    """The top card, or the ace that an empty place waits for."""
    pile: int | None = None
    edges: tuple[int, ...] = ()
    """How far below the top card each visible edge lies, the lowest first."""
    thickness: str = ""
    """For those who cannot see it."""
    size: int | None = None
    slapped_by: str = ""
    margin: int | None = None
    colour: str = ""
    """Of the hand that slapped it."""


class ScoreRow(NamedTuple):
    place: int
    name: str
    avatar: Avatar
    score: Score | None
    total: int
    verdict: str


class Scores(NamedTuple):
    round: int
    over: bool
    limit: int
    rows: tuple[ScoreRow, ...]


class Hand(NamedTuple):
    slots: Slots
    highlighted: Cards
    face_down: range


class Actions(NamedTuple):
    phase: str
    prompt: str = ""
    button: str = ""
    my_turn: bool = False


def public_backdrop(scene: Scene) -> Iterator[Region]:
    view: View = scene.view
    for seat, total in enumerate(view.totals):
        yield Region(f"seat-{seat}", f"{TABLE}#seat", Racer(scene.overview.nameplate(seat), total))
    scored = view.phase in (Phase.DEAL, Phase.OVER)
    yield Region("result", f"{TABLE}#result", _scores(scene) if scored else None)
    points = (Message.plural("{count} point", "{count} points", total) for total in view.totals)
    yield ending(scene, dict(enumerate(points)))


def public(scene: Scene) -> Iterator[Region]:
    view: View = scene.view
    in_play = view.phase not in (Phase.DEAL, Phase.OVER)
    for seat, cards in enumerate(view.counts):
        doing = Doing(cards if in_play else None, _mark(view, seat))
        yield Region(f"doing-{seat}", f"{TABLE}#doing", doing)
    for number, place in enumerate(_places(scene)):
        yield Region(f"place-{number}", f"{TABLE}#place", place)


def _mark(view: View, seat: int) -> str:
    if view.phase is Phase.SLAP:
        return "finisher" if seat == view.finisher else ""
    if view.phase is Phase.READY:
        return "dealer" if seat == view.dealer else "ready" if seat in view.ready else ""
    return ""


@cache
def _empty_places(players: int) -> tuple[Place, ...]:
    return tuple(Place(ace) for ace in starting_aces(players))


def _places(scene: Scene) -> list[Place]:
    view: View = scene.view
    table = scene.overview.table
    places = list(_empty_places(len(view.totals)))
    for number, (place, cards, slapper) in enumerate(view.middle.piles):
        edges = edges_of(len(cards))
        places[place] = Place(
            cards[-1],
            number,
            edges,
            thickness_of(edges),
            len(cards) if table.setup.show_pile_sizes or slapper is not None else None,
            "" if slapper is None else table.names[slapper],
            None if slapper is None else scene.margins.get(slapper),
            "" if slapper is None else table.avatars[slapper].colour,
        )
    return places


def _scores(scene: Scene) -> Scores:
    view: View = scene.view
    table = scene.overview.table
    places = places_by(dict(enumerate(view.totals)))
    rows = (
        ScoreRow(
            places[seat],
            table.names[seat],
            table.avatars[seat],
            view.scores[seat] if view.scores else None,
            view.totals[seat],
            "wins" if seat in view.winners else "loses" if seat in view.losers else "",
        )
        for seat in sorted(range(len(view.totals)), key=view.totals.__getitem__)
    )
    over = view.phase is Phase.OVER
    return Scores(view.rounds, over, view.options.limit, tuple(rows))


def private(scene: Scene, view: View, person: Person | None) -> Iterator[Region]:
    hand = None
    if view.seat is not None and view.phase not in (Phase.DEAL, Phase.OVER):
        helped = scene.hinting or scene.overview.table.setup.show_playable
        face_down = range(0 if view.slots else view.counts[view.seat])
        hand = Hand(view.slots, view.playable if helped else (), face_down)
    yield Region("hand", f"{TABLE}#hand", hand)
    yield Region("actions", f"{TABLE}#actions", _actions(scene, view, person))


def _actions(scene: Scene, view: View, person: Person | None) -> Actions:
    phase = view.phase
    dealer = "" if view.dealer is None else scene.overview.table.names[view.dealer]
    match phase:
        case Phase.DEAL if view.seat == view.dealer:
            return Actions(phase, Message("Your deal."), "deal", my_turn=True)
        case Phase.DEAL:
            button = "hurry" if scene.may_hurry(person) else ""
            return Actions(phase, Message("{name} deals next.", name=dealer), button)
        case Phase.READY:
            return _before_the_race(scene, view, dealer)
        case Phase.RACE if view.seat is None:
            return Actions(phase, WATCH)
        case Phase.RACE if scene.hinting and view.playable:
            return Actions(phase, Message("Psst: you have a card that fits."), my_turn=True)
        case Phase.RACE:
            return Actions(phase, LAY)
        case Phase.SLAP:
            return _in_the_slap(scene, view)
    return Actions(phase)


def _before_the_race(scene: Scene, view: View, dealer: str) -> Actions:
    phase, unready = view.phase, len(view.totals) - 1 - len(view.ready)
    if scene.counting:
        return Actions(phase, Message("Here it comes…"))
    if view.seat == view.dealer and view.all_ready:
        return Actions(phase, Message("Everyone is ready."), "go", my_turn=True)
    if view.seat not in (None, view.dealer, *view.ready):
        return Actions(phase, Message("The cards stay face down until go."), "ready", my_turn=True)
    if view.all_ready:
        return Actions(phase, Message("{name} calls go.", name=dealer))
    if view.seat == view.dealer:
        waiting = Message.plural(
            "Waiting for {count} player to say ready, then you call go.",
            "Waiting for {count} players to say ready, then you call go.",
            unready,
        )
    else:
        waiting = Message.plural(
            "Waiting for {count} player to say ready.",
            "Waiting for {count} players to say ready.",
            unready,
        )
    return Actions(phase, waiting)


def _in_the_slap(scene: Scene, view: View) -> Actions:
    assert view.finisher is not None
    phase, finisher = view.phase, scene.overview.table.names[view.finisher]
    shout = "shout" if view.seat == view.finisher and not scene.shouted else ""
    if view.seat in view.slappers:
        prompt = Message("Tap a pile to slap it! The thinner the better.")
        return Actions(phase, prompt, shout, my_turn=True)
    if view.slappers == (view.finisher,):
        return Actions(phase, Message("{name} is out and slaps first. Get ready…", name=finisher))
    return Actions(phase, Message("Waiting for the other hands."), shout)


SCREEN = Screen(public, private, public_backdrop)
