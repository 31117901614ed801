"""Takes from a room what its screens may be drawn from."""

from games.live import clocks, seating
from games.live.fairness import quality
from games.live.room import Room
from games.live.screens.scene import Company, Countdown, Scene


def company_of(room: Room) -> Company:
    table, presence = room.table, room.presence
    game = room.progress.game if room.progress else None
    missing = len(table.people) > len(presence.here.keys() & table.people)
    return Company(
        table=table,
        connections=tuple(_connection(room, seat) for seat in range(len(table.seats))),
        stand_ins=frozenset(
            seat for person, seat in table.people.items() if presence.has_stand_in(person)
        ),
        watchers=tuple(each for each in presence.here.values() if each.id not in table.people),
        claimants=tuple(presence.here[each] for each in seating.claimants(room)) if missing else (),
        motions=room.motions,
        orders=room.party.orders,
        rounds=game.rounds if game else 0,
        between_rounds=bool(game and game.between_rounds),
        racing=bool(game and game.racing),
    )


def _connection(room: Room, seat: int) -> str:
    if (person := room.table.seats[seat].person) is None:
        return "bot"
    if person.id not in room.presence.here:
        return "away"
    return quality(room.presence.round_trip(person.id))


def scene_of(room: Room, company: Company) -> Scene | None:
    if (progress := room.progress) is None:
        return None
    timers = room.timers
    return Scene(
        company=company,
        view=progress.game.view(None),
        finishes=progress.finishes,
        drinks=progress.drinks,
        hinting=timers.hinted in timers.since,
        counting=timers.deferred is not None,
        margins=dict(room.race.margins),
        shouted=room.race.shouted,
    )


def countdown_of(room: Room) -> Countdown:
    """The clock that people watch. Where several run, they began together."""
    moment = room.game.moment if room.progress else ""
    if deferred := room.timers.deferred:
        return Countdown(moment, (), deferred.due, 0)
    for wait, since in room.timers.since.items():
        if wait.seat is not None and (seconds := clocks.seconds_for(room, wait)):
            seats = tuple(each.seat for each in room.timers.since if each.seat is not None)
            return Countdown(moment, seats, since + seconds, seconds)
    return Countdown(moment, (), 0, 0)
