"""Between game records and the rows that hold them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import Player
from accounts.names import as_stored
from games.models import Club, Event, GameSession, Placing, Round, Seat
from games.rules import GAMES
from games.rules.events import Deal, parse_event
from games.rules.record import Played as Played
from games.rules.record import Record, Step


def play_through(finished: Round) -> Played:
    """Replays one round from the checkpoint at its deal."""
    session = finished.session
    previous = session.rounds.filter(number=finished.number - 1).values_list("last_event").first()
    first = 0 if previous is None or previous[0] is None else previous[0] + 1
    events = list(session.events.filter(number__range=(first, finished.last_event)))
    deal = max(index for index, event in enumerate(events) if event.data["type"] == "deal")
    game = GAMES[session.game].resume(session.options, events[deal].checkpoint or {})
    moves = []
    for stored in events[deal:]:
        event = parse_event(stored.data)
        step = Step(event, game, game.apply(event))
        moves.append((stored.data, step))
        game = step.after
    return Played([event.data for event in events[:deal]], moves)


def record_of(session: GameSession) -> Record | None:
    """The session up to the end of its last finished round, since a deal lists every hand."""
    last = session.rounds.exclude(last_event=None).last()
    if last is None:
        return None
    events = list(session.events.filter(number__lte=last.last_event).values_list("data", flat=True))
    seated = max(len(event["hands"]) for event in events if event["type"] == "deal")
    names = [as_stored(seat.name) for seat in session.seats.select_related("player")[:seated]]
    return Record(session.game, names, session.options, events, seated - session.founders)


def store_record(
    record: Record,
    players: Sequence[Player | None],
    started_at: datetime,
    club: Club | None = None,
) -> GameSession:
    """Saves a whole session as its table would have. A seat without a player is a bot's."""
    steps = list(record.steps())
    times = [started_at + timedelta(milliseconds=event.get("at", 0)) for event in record.events]
    session = GameSession(
        game=record.game,
        club=club,
        options=record.options,
        status=GameSession.Status.FINISHED,
        founders=len(players) - record.latecomers,
        family_friendly=bool(club and club.family_friendly),
        created_at=started_at,
        started_at=started_at,
        ended_at=times[-1],
    )
    seats = [
        Seat(session=session, number=number, player=player)
        if player
        else Seat(session=session, number=number, bot="casual", bot_name=record.players[number])
        for number, player in enumerate(players)
    ]
    events, rounds, placings, deal = [], [], [], 0
    for number, (data, step) in enumerate(zip(record.events, steps, strict=True)):
        events.append(Event(session=session, number=number, data=data))
        if isinstance(step.event, Deal):
            events[-1].checkpoint, deal = step.before.checkpoint(), number
        if step.ends_round:
            played = Round(session=session, number=step.after.rounds, finished_at=times[number])
            played.first_event, played.last_event = deal, number
            rounds.append(played)
            placings += [
                Placing(round=played, seat=seats[seat], place=place, title=title, score=score)
                for seat, place, title, score in step.after.finishes()
            ]
    with transaction.atomic():
        session.save()
        Seat.objects.bulk_create(seats)
        Event.objects.bulk_create(events)
        Round.objects.bulk_create(rounds)
        Placing.objects.bulk_create(placings)
    return session
