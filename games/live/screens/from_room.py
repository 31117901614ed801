"""Takes from a room what its screens may be drawn from."""

from collections.abc import Iterable

from games.access.people import Person
from games.live.handlers import seating
from games.live.screens.scene import CROWDS, Overview, Scene, Watchers
from games.live.state.fairness import quality
from games.live.state.room import Room
from games.rules.events import Decree

Mood = tuple[bool, bool, dict[int, int], bool]


def overview_key(room: Room) -> tuple[object, ...]:
    """While this stays equal so does the overview, and it costs far less to find out."""
    progress = room.progress
    stage = progress and (progress.drinks, progress.game.between_rounds, progress.game.racing)
    so_far = progress and (progress.game.rounds, progress.game.decrees)
    people = room.presence.changes, room.names.changes
    return room.table, people, room.motions, room.party.orders, stage, so_far


def overview_of(room: Room) -> Overview:
    table, presence = room.table, room.presence
    game = room.progress.game if room.progress else None
    missing = len(table.people) > len(presence.here.keys() & table.people)
    return Overview(
        table=table,
        connections=tuple(_connection(room, seat) for seat in range(len(table.seats))),
        stand_ins=frozenset(
            seat for person, seat in table.people.items() if presence.has_stand_in(person)
        ),
        watchers=Watchers.of(
            [each for pk, each in presence.here.items() if pk not in table.people], room.as_shown
        ),
        claimants=_as_shown(room, seating.claimants(room)[-CROWDS[0] :]) if missing else (),
        motions=room.motions,
        orders=room.party.orders,
        drinks=room.progress.drinks if room.progress else {},
        rounds=game.rounds if game else 0,
        between_rounds=bool(game and game.between_rounds),
        racing=bool(game and game.racing),
        last_round=room.in_last_round,
        muted=_as_shown(room, sorted(table.muted)),
        barred=_as_shown(room, sorted(table.barred)),
        decrees=_decrees(room) if game else (),
        lawgiver=game.lawgiver if game else None,
    )


def _decrees(room: Room) -> tuple[Decree, ...]:
    """As with chat, they go with an author who is removed, and return with one who is let back."""
    removed = {room.table.seat_of.get(pk) for pk in room.table.barred}
    return tuple(each for each in room.game.decrees if each.seat not in removed)


def _as_shown(room: Room, people: Iterable[int]) -> tuple[Person, ...]:
    return tuple(room.as_shown(person) for person in map(room.person, people) if person)


def _connection(room: Room, seat: int) -> str:
    if (person := room.table.seats[seat].person) is None:
        return "bot"
    if person.id not in room.presence.here:
        return "away"
    return quality(room.presence.round_trip(person.id))


def mood_of(room: Room) -> Mood:
    """The last four fields of a scene, which no event records."""
    timers, race = room.timers, room.race
    hinting, counting = timers.hinted in timers.since, timers.deferred is not None
    return hinting, counting, dict(race.margins), race.shouted


def scene_of(room: Room, overview: Overview, mood: Mood) -> Scene | None:
    if (progress := room.progress) is None:
        return None
    return Scene(overview, progress.game.view(None), progress.results, *mood)
