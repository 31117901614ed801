"""Asks a bot for its move without ever keeping the table waiting."""

import os
from concurrent.futures import Future
from random import Random
from typing import NamedTuple

from games.bots import BOTS, UNDERSTUDIES
from games.bots.plan import Plan
from games.bots.pool import Pool
from games.rules.game import Game, Move

CHILDREN = min(4, max(1, (os.cpu_count() or 1) // 2))
pool = Pool(CHILDREN, backlog=8 * CHILDREN)
"""The backlog clears within the pause that a bot makes anyway."""


class Thought(NamedTuple):
    """A quick plan, and perhaps a search for a better one."""

    plan: Plan
    search: Future[Plan | None] | None = None

    @property
    def finished(self) -> bool:
        return self.search is None or self.search.done()

    def best_so_far(self) -> Move:
        if self.search and self.search.done() and not self.search.exception():
            return (self.search.result() or self.plan).move
        return self.plan.move


def think(game: Game, seat: int, level: str, chance: Random) -> Thought | None:
    bots, view = BOTS[game.key], game.view(seat)
    understudy = UNDERSTUDIES.get((game.key, level))
    if (plan := bots[understudy or level](view, chance)) is None:
        return None
    if understudy is None or len(game.legal_moves(seat)) < 2:
        return Thought(plan)
    return Thought(plan, pool.offer(bots[level], view, Random(chance.random())))
