"""The regions of an Abroasta table."""

from collections.abc import Iterator
from functools import cache
from math import exp
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from games.access.people import Person
from games.live.screens.regions import Region
from games.live.screens.scene import Nameplate, Scene
from games.rules.abroasta.pack import starting_aces
from games.rules.abroasta.view import Phase, Score, Slots, View
from games.rules.cards import Card, Cards
from games.rules.ranking import places_by

THICKEST = 40
"""In the units of a card's drawing, which is 140 high."""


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
    size: int | None = None
    slapped_by: str = ""
    margin: int | None = None

    @property
    def thickness(self) -> str:
        """For those who cannot see it."""
        return ("very thin", "thin", "middling", "thick", "very thick")[
            min(len(self.edges) // 2, 4)
        ]


class Standing(NamedTuple):
    place: int
    name: str
    score: Score | None
    total: int
    verdict: str


class Sheet(NamedTuple):
    round: int
    over: bool
    limit: int
    winners: tuple[str, ...]
    standings: tuple[Standing, ...]


class Hand(NamedTuple):
    slots: Slots
    highlighted: Cards
    face_down: range


class Actions(NamedTuple):
    phase: str
    prompt: str
    button: str = ""
    my_turn: bool = False


def public_backdrop(scene: Scene) -> Iterator[Region]:
    view: View = scene.view
    for seat, total in enumerate(view.totals):
        yield Region(f"seat-{seat}", "abroasta/seat", Racer(scene.overview.nameplate(seat), total))
    scored = view.phase in (Phase.DEAL, Phase.OVER)
    yield Region("result", "abroasta/result", _sheet(scene) if scored else None)


def public(scene: Scene) -> Iterator[Region]:
    view: View = scene.view
    in_play = view.phase not in (Phase.DEAL, Phase.OVER)
    for seat, cards in enumerate(view.counts):
        doing = Doing(cards if in_play else None, _mark(view, seat))
        yield Region(f"doing-{seat}", "abroasta/doing", doing)
    for number, place in enumerate(_places(scene)):
        yield Region(f"place-{number}", "abroasta/place", place)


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
        # Each card adds a little less, so that the largest pile still fits its place.
        thickness = round(THICKEST * (1 - exp((1 - len(cards)) / 18)))
        places[place] = Place(
            cards[-1],
            number,
            tuple(range(thickness, 0, -4)),
            len(cards) if table.setup.show_pile_sizes or slapper is not None else None,
            "" if slapper is None else table.names[slapper],
            None if slapper is None else scene.margins.get(slapper),
        )
    return places


def _sheet(scene: Scene) -> Sheet:
    view: View = scene.view
    names = scene.overview.table.names
    places = places_by(dict(enumerate(view.totals)))
    standings = (
        Standing(
            places[seat],
            names[seat],
            view.scores[seat] if view.scores else None,
            view.totals[seat],
            "wins" if seat in view.winners else "loses" if seat in view.losers else "",
        )
        for seat in sorted(range(len(view.totals)), key=view.totals.__getitem__)
    )
    winners = tuple(names[seat] for seat in view.winners)
    over = view.phase is Phase.OVER
    return Sheet(view.rounds, over, view.options.limit, winners, tuple(standings))


def private_backdrop(scene: Scene, view: View) -> Iterator[Region]:
    yield from ()


def private(scene: Scene, view: View, person: Person | None) -> Iterator[Region]:
    hand = None
    if view.seat is not None and view.phase not in (Phase.DEAL, Phase.OVER):
        helped = scene.hinting or scene.overview.table.setup.show_playable
        face_down = range(0 if view.slots else view.counts[view.seat])
        hand = Hand(view.slots, view.playable if helped else (), face_down)
    yield Region("hand", "abroasta/hand", hand)
    yield Region("actions", "abroasta/actions", Actions(view.phase, *_prompt(scene, view, person)))


Prompt = tuple[str, str, bool]
"""Words, a button, and whether the table is waiting for this viewer."""


def _prompt(scene: Scene, view: View, person: Person | None) -> Prompt:
    dealer = "" if view.dealer is None else scene.overview.table.names[view.dealer]
    match view.phase:
        case Phase.DEAL if view.seat == view.dealer:
            return "Your deal.", "deal", True
        case Phase.DEAL:
            return f"{dealer} deals next.", "hurry" * scene.may_hurry(person), False
        case Phase.READY:
            return _ready_prompt(scene, view, dealer)
        case Phase.RACE if view.seat is None:
            return "The race is on.", "", False
        case Phase.RACE if scene.hinting and view.playable:
            return "Psst: you have a card that fits.", "", True
        case Phase.RACE:
            return "Lay a starting ace, or one higher than a pile.", "", False
        case Phase.SLAP:
            return _slap_prompt(scene, view)
    return "", "", False


def _ready_prompt(scene: Scene, view: View, dealer: str) -> Prompt:
    if scene.counting:
        return "Here it comes…", "", False
    if view.seat == view.dealer and view.all_ready:
        return "Everyone is ready.", "go", True
    if view.seat not in (None, view.dealer, *view.ready):
        return "The cards stay face down until go.", "ready", True
    if view.all_ready:
        return f"{dealer} calls go.", "", False
    then = ", then you call go" if view.seat == view.dealer else ""
    unready = len(view.totals) - 1 - len(view.ready)
    return f"Waiting for {unready} player{pluralize(unready)} to say ready{then}.", "", False


def _slap_prompt(scene: Scene, view: View) -> Prompt:
    assert view.finisher is not None
    shout = "shout" if view.seat == view.finisher and not scene.shouted else ""
    if view.seat in view.slappers:
        return "Tap a pile to slap it! The thinner the better.", shout, True
    if view.slappers == (view.finisher,):
        finisher = scene.overview.table.names[view.finisher]
        return f"{finisher} is out and slaps first. Get ready…", "", False
    return "Waiting for the other hands.", shout, False
