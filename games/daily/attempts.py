"""Each player's one attempt a day."""

from typing import Any

from django.db import IntegrityError, transaction

from accounts.models import Player
from games.access.people import Person
from games.access.seals import earliest_open_day
from games.daily.days import BOTS, GAME, OPTIONS, deals_of, today
from games.live import door
from games.live.commands import Leave
from games.models import Attempt, DealSet, GameSession
from games.parts.coaching import Position
from games.prepared import Opponent, open_at
from games.rules import GAMES


def attempt_in_hand(player: Player) -> Attempt | None:
    """Today's or, just after midnight, yesterday's if it can still be finished."""
    earliest = earliest_open_day()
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
            session = _dealt_table(player, deals, family_friendly)
            return Attempt.objects.create(deals=deals, player=player, session=session)
    except IntegrityError:
        return player.attempts.get(deals=deals)


def _dealt_table(player: Player, deals: DealSet, family_friendly: bool) -> GameSession:
    """It has no waiting room, in which its rules or its bots could be changed."""
    game = GAMES[GAME].start(len(BOTS) + 1, OPTIONS)
    return open_at(
        Position(OPTIONS, game.checkpoint(), [game.fixed_opening_deal(deals.seed)]),
        GAME,
        player,
        [None, *(Opponent(level, name) for name, level in BOTS.items())],
        purpose=GameSession.Purpose.DAILY,
        family_friendly=family_friendly,
        deals=deals,
    )


def hand_over_attempts(source: Player, target: Player, **kwargs: Any) -> None:
    """Where both have one, the first begun stands, or logging out would undo a bad start."""
    both = source.attempts.filter(deals__attempts__player=target)
    for deals in list(both.values_list("deals", flat=True)):
        pair = Attempt.objects.filter(deals=deals, player__in=[source, target])
        dropped = pair.order_by("pk")[1]
        for player in Player.objects.filter(seats__session=dropped.session_id):
            door.send_unless_refused(dropped.session_id, Leave(Person.of(player)))
        dropped.delete()
    source.attempts.update(player=target)
