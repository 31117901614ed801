"""Moves that several seats make at once: who was beaten to it, and who is only mashing."""

from math import inf

from games.access.people import Person
from games.live.state.fairness import Handicap
from games.live.state.memory import Race
from games.live.state.room import Room
from games.rules.errors import FalseStart, IllegalMove, Misfit, Refused, Taken
from games.rules.game import Game, Move
from games.rules.messages import Message

SECONDS_LOCKED = 0.7
SECONDS_TO_NOTICE = 0.8
"""A card that fitted this recently was a fair try: no hand stops faster."""
CLOSE_MILLISECONDS = 500


class Locked(Refused):
    """The hand takes no card for a moment."""

    def __init__(self, reason: Message, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = seconds


def begin(room: Room) -> None:
    round_trips = {
        seat: seconds
        for person, seat in room.table.people.items()
        if (seconds := room.presence.round_trip(person)) is not None
    }
    room.race = Race(Handicap.of(round_trips))


def measured(room: Room, person: Person) -> None:
    """Credits someone who had no connection when the race began, as after a restart."""
    seat, known = room.table.playing_seat(person), room.race.handicap.credits
    seconds = room.presence.round_trip(person.id)
    if room.timers.racing and seat is not None and seat not in known and seconds is not None:
        room.race.handicap = Handicap.of({**known, seat: seconds})


def due(room: Room, person: Person, now: float) -> float:
    """When a racing move that arrives now takes effect. It never overtakes its sender's last."""
    race, seat = room.race, room.table.playing_seat(person)
    race.last_due[seat] = max(now + race.handicap.hold(seat), race.last_due.get(seat, now))
    return race.last_due[seat]


def compete(room: Room, seat: int, move: Move, by: str | None) -> None:
    race, game = room.race, room.game
    locked_for = race.locked_until.get(seat, 0) - room.now
    if move.cards and locked_for > 0 and by is None:
        raise Locked(Message("Steady! Your last card fitted no pile."), locked_for)
    try:
        event, lost = game.event_for(seat, move, room.chance), race.slaps_lost[seat]
        if by is None and room.now < race.jumped_at.get(seat, -inf) + SECONDS_LOCKED:
            game.apply(event)
            raise Refused("Too eager! You slapped before the finisher, so wait a moment.")
        room.record(event, by, **({"lost": lost} if lost else {}))
    except FalseStart:
        # Otherwise drumming on the thinnest pile would beat every honest reaction.
        race.jumped_at[seat] = room.now
        raise
    except Misfit as misfit:
        raise _judge_misfit(room, seat, move, misfit) from misfit
    except Taken as taken:
        raise _judge_lost_slap(room, seat, taken) from taken
    race.recent.append((room.now, game))
    race.won_at[seat] = room.now


def _judge_misfit(room: Room, seat: int, move: Move, misfit: Misfit) -> Refused:
    horizon = room.now - SECONDS_TO_NOTICE - room.race.handicap.slowest
    earlier = (game for overtaken, game in room.race.recent if overtaken >= horizon)
    if any(_was_legal(room, game, seat, move) for game in earlier):
        return Refused("Someone got there first.")
    room.race.locked_until[seat] = room.now + SECONDS_LOCKED
    return Locked(misfit.message, SECONDS_LOCKED)


def _was_legal(room: Room, game: Game, seat: int, move: Move) -> bool:
    try:
        game.apply(game.event_for(seat, move, room.chance))
    except IllegalMove:
        return False
    return True


def _judge_lost_slap(room: Room, seat: int, taken: Taken) -> Refused:
    race, winner = room.race, room.table.names[taken.by]
    margin = round((room.now - race.won_at.get(taken.by, -inf)) * 1000, 0)
    if margin > (SECONDS_TO_NOTICE + race.handicap.slowest) * 1000:
        return Refused("{name} has that pile. Slap another!", name=winner)
    race.slaps_lost[seat] += 1
    if margin <= CLOSE_MILLISECONDS:
        race.margins.setdefault(taken.by, max(1, int(margin)))
    return Refused("{name} beat you by {ms} ms. Slap another!", name=winner, ms=max(1, int(margin)))
