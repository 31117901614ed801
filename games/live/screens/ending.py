"""The podium with which a session ends."""

from collections.abc import Mapping
from typing import NamedTuple

from games.live.screens.regions import Region
from games.live.screens.scene import Scene
from games.live.state.table import has_made_way
from games.models import GameSession
from games.podium import Placed, Podium
from games.rules.ranking import Rounds, Showing, session_places, with_last


class Ending(NamedTuple):
    code: str
    podium: Podium


def rounds_of(scene: Scene) -> Rounds:
    """As the session's score sheet has them, so that the two rank alike."""
    return [
        {each.seat: Showing(each.place, each.score) for each in result} for result in scene.results
    ]


def final_places(scene: Scene) -> dict[int, int]:
    """At a drop-in table, a bot that made way after one good round has not won."""
    table = scene.overview.table
    gone = {n for n, seat in enumerate(table.seats) if table.is_drop_in and has_made_way(seat)}
    places = with_last(session_places(rounds_of(scene)), gone)
    return {seat: place for seat, place in places.items() if seat not in gone}


def ending(scene: Scene, notes: Mapping[int, str]) -> Region:
    """``notes`` go under the names, by seat."""
    table, value = scene.overview.table, None
    # The daily deal is played against other visitors, so nobody at its table wins it.
    if table.ended_at and scene.results and table.purpose != GameSession.Purpose.DAILY:
        placed = (
            Placed(place, table.names[seat], table.avatars[seat], notes.get(seat, ""))
            for seat, place in sorted(final_places(scene).items())
        )
        value = Ending(table.code, Podium.of(placed))
    return Region("ending", "games/regions.html#ending", value)
