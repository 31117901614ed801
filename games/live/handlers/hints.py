"""The Hint button, for someone who practises alone with bots."""

from collections.abc import Iterator
from functools import partial
from random import Random

from games.live import commands
from games.live.handlers.thinking import think
from games.live.state.feed import Signal
from games.live.state.memory import Advice, Alarm
from games.live.state.room import Room
from games.registry import SPECS
from games.rules.errors import Refused
from games.rules.messages import and_list

SECONDS_BETWEEN_LOOKS = 0.05
MOST_SECONDS = 5


def ask(room: Room, command: commands.Hint) -> None:
    room.require_open()
    game, seat = room.game, room.seat_of(command.person)
    adviser = room.table.spec.bots.adviser
    if not adviser or not room.table.gives_hints:
        raise Refused(
            "Hints are for practising {games} alone with bots.", games=_games_with_hints()
        )
    if room.timers.advice:
        return
    # Seeded by the turn, so that asking again gives the same answer.
    chance = Random(f"{room.table.id} {game.moment}")
    thought = think(game, seat, adviser.level, chance) if room.running else None
    if thought is None:
        raise Refused("Ask for a hint on your turn.")
    words, deadline = partial(adviser.words, game.view(seat)), room.now + MOST_SECONDS
    room.timers.advice = Advice(command.person.id, thought, words, room.now, deadline)


def _games_with_hints() -> str:
    return and_list(*(spec.rules.name for spec in SPECS.values() if spec.bots.adviser))


def alarms(room: Room) -> Iterator[Alarm]:
    if advice := room.timers.advice:
        yield Alarm(advice.next_look, partial(_look, room, advice))


def _look(room: Room, advice: Advice) -> None:
    if not advice.thought.finished and room.now < advice.deadline:
        room.timers.advice = advice._replace(next_look=room.now + SECONDS_BETWEEN_LOOKS)
        return
    room.timers.advice, move = None, advice.thought.best_so_far()
    signal = Signal("hint", advice.hint(move), {"cards": " ".join(move.cards)})
    room.signals += [(viewer, signal) for viewer in room.presence.viewers_of(advice.person)]
