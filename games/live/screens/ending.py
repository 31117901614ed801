"""The podium with which a session ends."""

from collections.abc import Mapping
from typing import NamedTuple

from games.live.screens.regions import Region
from games.live.screens.scene import Scene
from games.podium import Placed, Podium
from games.rules.ranking import Rounds, Showing, session_places


class Ending(NamedTuple):
    code: str
    podium: Podium


def rounds_of(scene: Scene) -> Rounds:
    """As the session's score sheet has them, so that the two rank alike."""
    return [
        {each.seat: Showing(each.place, each.score) for each in result} for result in scene.results
    ]


def ending(scene: Scene, notes: Mapping[int, str]) -> Region:
    """``notes`` go under the names, by seat."""
    table, value = scene.overview.table, None
    if table.ended_at and scene.results:
        placed = (
            Placed(place, table.names[seat], table.avatars[seat], notes.get(seat, ""))
            for seat, place in sorted(session_places(rounds_of(scene)).items())
        )
        value = Ending(table.code, Podium.of(placed))
    return Region("ending", "games/regions.html#ending", value)
