"""Each player's one attempt a day."""

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from games.access.people import Person
from games.access.seals import GRACE
from games.daily.days import BOTS, GAME, OPTIONS, SEAT, deals_of, today
from games.live import door
from games.live.commands import Leave
from games.models import Attempt, DealSet, Event, GameSession, Seat
from games.rules import GAMES
from games.rules.events import dump_event
from games.tables import Setup, open_table


def attempt_in_hand(player: Player) -> Attempt | None:
    """Today's or, just after midnight, yesterday's if it can still be finished."""
    earliest = (timezone.now() - GRACE).date()
    lately = player.attempts.filter(deals__day__gte=earliest).select_related("session", "deals")
    for attempt in lately.order_by("deals__day"):
        if attempt.deals.day == today() or attempt.session.ended_at is None:
            return attempt
    return None


def begin(player: Player, *, family_friendly: bool = False) -> Attempt:
    """Of two requests at once, both get the first one's table."""
    deals = deals_of(today())
    try:
        with transaction.atomic():
            session = _dealt_table(player, deals, Setup(OPTIONS, family_friendly=family_friendly))
            return Attempt.objects.create(deals=deals, player=player, session=session)
    except IntegrityError:
        return player.attempts.get(deals=deals)


def _dealt_table(player: Player, deals: DealSet, setup: Setup) -> GameSession:
    """It has no waiting room, in which its rules or its bots could be changed."""
    session = open_table(GAME, player, setup, purpose=GameSession.Purpose.DAILY, deals=deals)
    Seat.objects.bulk_create(
        Seat(session=session, number=number, bot=level, bot_name=name)
        for number, (name, level) in enumerate(BOTS.items(), SEAT + 1)
    )
    game = GAMES[GAME].start(len(BOTS) + 1, OPTIONS)
    deal = dump_event(game.fixed_opening_deal(deals.seed)) | {"at": 0}
    Event.objects.create(session=session, number=0, data=deal, checkpoint=game.checkpoint())
    session.status, session.founders = GameSession.Status.PLAYING, game.seats
    session.started_at = timezone.now()
    session.save()
    return session


def hand_over_attempts(source: Player, target: Player, **kwargs: Any) -> None:
    """Where both have one, the first to end stands: the other may have been played knowing it."""
    first_to_end = F("session__ended_at").asc(nulls_last=True)
    both = source.attempts.filter(deals__attempts__player=target)
    for deals in list(both.values_list("deals", flat=True)):
        pair = Attempt.objects.filter(deals=deals, player__in=[source, target])
        dropped = pair.order_by(first_to_end, "pk")[1]
        for player in Player.objects.filter(seats__session=dropped.session_id):
            door.send_unless_refused(dropped.session_id, Leave(Person.of(player)))
        dropped.delete()
    source.attempts.update(player=target)
