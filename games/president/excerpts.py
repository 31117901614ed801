"""Lifts a moment out of a session: the cards and the hierarchy, without the party round them."""

from collections.abc import Sequence
from dataclasses import replace

from games.parts.coaching import Excerpt, Position
from games.rules.events import Deal, Give, Pass, Play, Sweep
from games.rules.fields import Json
from games.rules.president.game import President
from games.rules.record import Step

_CHOICES = (Play, Pass, Give)
_LEFT_BEHIND = ("rounds", "social", "pass_drinks", "own_rules")


def excerpt(options: Json, steps: Sequence[Step], move: int) -> Excerpt | None:
    deal, before = steps[0].event, steps[0].before
    assert isinstance(deal, Deal)
    assert isinstance(before, President)
    if not isinstance(steps[move].event, _CHOICES):
        return None
    # Those who had left have no seat here. The rest keep their order, which duplicate chairs need.
    seats = sorted(before.order)
    kept = {key: value for key, value in options.items() if key not in _LEFT_BEHIND}
    kept["decks"] = before.options.decks
    # Latecomers may have shrunk the hands below the size that was chosen.
    if isinstance(before.options.hand_size, int):
        kept["hand_size"] = before.options.cards_each(len(seats))
    fresh = President.start(len(seats), kept)
    seated = replace(fresh, order=tuple(map(seats.index, before.order)), rounds=before.rounds)
    dealt = Deal(seats.index(deal.seat), tuple(deal.hands[seat] for seat in seats))
    moves = [
        replace(step.event, seat=seats.index(step.event.seat))
        for step in steps[1:move]
        if isinstance(step.event, (*_CHOICES, Sweep))
    ]
    return Excerpt(Position(kept, seated.checkpoint(), [dealt, *moves]), seats)
