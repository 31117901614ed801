"""What the learner at a guided table is told to do next."""

from typing import Any

from games.live.screens.regions import Region
from games.live.state.table import Table
from games.models import GameSession


def instruction(table: Table, view: Any) -> list[Region]:
    guide = table.spec.coaching.guide
    if table.purpose != GameSession.Purpose.GUIDED or guide is None:
        return []
    # A learner who has left the table has no seat, and nothing to be told.
    told = None if view.seat is None else guide.instruct(view)
    return [Region("guide", "coach/instruction.html", told)]
