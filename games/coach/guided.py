"""The table of a guided first game."""

from accounts.models import Player
from games.models import GameSession
from games.parts.coaching import Position
from games.prepared import Opponent, open_at
from games.registry import GameSpec


def guided_table(spec: GameSpec, player: Player, *, family_friendly: bool) -> GameSession:
    guide = spec.coaching.guide
    assert guide is not None
    players = len(guide.deal.hands)
    checkpoint = spec.rules.start(players, guide.options).checkpoint()
    return open_at(
        Position(guide.options, checkpoint, [guide.deal]),
        spec.key,
        player,
        [None, *[Opponent(guide.level)] * (players - 1)],
        purpose=GameSession.Purpose.GUIDED,
        family_friendly=family_friendly,
    )
