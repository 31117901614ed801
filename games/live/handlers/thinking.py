"""Asks a bot for its move without ever keeping the table waiting."""

import os
from random import Random

from games.bots.pool import Pool
from games.live.state.memory import Thought
from games.registry import SPECS
from games.rules.game import Game

CHILDREN = min(4, max(1, (os.cpu_count() or 1) // 2))
pool = Pool(CHILDREN, backlog=8 * CHILDREN)
"""The backlog clears within the pause that a bot makes anyway."""


def think(game: Game, seat: int, level: str, chance: Random) -> Thought | None:
    bots, view = SPECS[game.key].bots, game.view(seat)
    understudy = bots.understudies.get(level)
    if (plan := bots.levels[understudy or level](view, chance)) is None:
        return None
    if understudy is None or len(game.legal_moves(seat)) < 2:
        return Thought(plan)
    return Thought(plan, pool.offer(bots.levels[level], view, Random(chance.random())))
