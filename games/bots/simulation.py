"""Whole sessions between bots, in simulated time."""

from collections.abc import Sequence
from random import Random
from typing import Any

from games.bots import BOTS
from games.rules import GAMES
from games.rules.errors import IllegalMove, Taken
from games.rules.events import Event, Slap, dump_event
from games.rules.fields import Json
from games.rules.game import Move, fixed_chance
from games.rules.record import Record


class Simulation:
    """Each bot looks, plans, and acts after its delay, by when it may have been beaten to it."""

    def __init__(
        self, game: str, levels: Sequence[str], options: Json, chance: Random, seed: str = ""
    ) -> None:
        """With a ``seed``, it plays the deals of the tables that have the same one."""
        self.seed = seed
        self.game = GAMES[game].start(len(levels), options)
        self.levels, self.options, self.chance = levels, options, chance
        self.now = 0.0
        self.events: list[dict[str, Any]] = []
        self.plans: dict[int, tuple[float, Move]] = {}
        self.slaps_lost: dict[int, int] = {}

    def run(self) -> Record:
        game, seed = self.game, self.seed
        self._apply(game.fixed_opening_deal(seed) if seed else game.opening_deal(self.chance))
        while not self.game.over:
            self._plan()
            seat = min(self.plans, key=lambda seat: self.plans[seat][0])
            self.now, move = self.plans.pop(seat)
            try:
                self._apply(self.game.event_for(seat, move, self._chance_for(move.type)))
            except Taken:
                self.slaps_lost[seat] = self.slaps_lost.get(seat, 0) + 1
            except IllegalMove:
                if move.type not in self.game.races:
                    raise
        names = [f"{level} {seat + 1}" for seat, level in enumerate(self.levels)]
        return Record(self.game.key, names, self.options, self.events)

    def _chance_for(self, move: str) -> Random:
        is_fixed = self.seed and move == "deal"
        return fixed_chance(self.seed, self.game.rounds) if is_fixed else self.chance

    def _plan(self) -> None:
        due = [wait.seat for wait in self.game.waits()]
        for seat in self.game.playing:
            if seat not in self.plans and (seat in due or None in due):
                bot = BOTS[self.game.key][self.levels[seat]]
                if plan := bot(self.game.view(seat), self.chance):
                    self.plans[seat] = (self.now + plan.delay, plan.move)

    def _apply(self, event: Event) -> None:
        before, self.game = self.game, self.game.apply(event)
        entry = dump_event(event) | {"at": round(self.now * 1000), "by": "bot"}
        if isinstance(event, Slap) and (lost := self.slaps_lost.pop(event.seat, 0)):
            entry["lost"] = lost
        self.events.append(entry)
        if self.game.moment != before.moment:
            self.plans.clear()
