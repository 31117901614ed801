"""Asking those who have not answered whether they are coming."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.names import alphabetical
from games.refusals import AlreadyDone
from games.rules.messages import Message
from leagues.actions.errors import NotAllowed
from leagues.actions.night_news import game_of
from leagues.models import GameNight, Reply
from leagues.models.nights import NUDGE_AGAIN_AFTER, OVER_AFTER
from leagues.models.notices import Notice
from leagues.notices.posting import post


class Unanswered(NamedTuple):
    player: Player
    nudged_at: datetime | None

    @property
    def is_reachable(self) -> bool:
        """A member who is only a name has no inbox to look in."""
        return self.player.is_active and self.player.kind != Player.Kind.NAME_ONLY

    @property
    def can_be_nudged(self) -> bool:
        rested = self.nudged_at is None or timezone.now() >= self.nudged_at + NUDGE_AGAIN_AFTER
        return self.is_reachable and rested


def unanswered(night: GameNight, but: Player) -> list[Unanswered]:
    """By name, and without the organiser who is asking."""
    nudged = dict(night.replies.filter(coming=None).values_list("player", "nudged_at"))
    members = Player.objects.filter(memberships__club=night.league.club_id).exclude(pk=but.pk)
    silent = members.exclude(pk__in=night.replies.exclude(coming=None).values("player"))
    by_name = sorted(silent, key=lambda player: alphabetical(player.name))
    return [Unanswered(player, nudged.get(player.pk)) for player in by_name]


@transaction.atomic
def nudge(night: GameNight, by: Player) -> list[Player]:
    """Returns those whom it nudged."""
    night = GameNight.objects.select_for_update().get(pk=night.pk)
    if night.is_over:
        raise NotAllowed("This game night is over, or was cancelled.")
    silent = [each for each in unanswered(night, but=by) if each.is_reachable]
    if not silent:
        raise AlreadyDone("Nobody was nudged: everyone who can answer has done so.")
    if not (players := [each.player for each in silent if each.can_be_nudged]):
        raise AlreadyDone("Nobody was nudged: they all had a nudge a short while ago.")
    now = timezone.now()
    Reply.objects.bulk_create(
        [Reply(night=night, player=player) for player in players], ignore_conflicts=True
    )
    night.replies.filter(player__in=players).update(nudged_at=now)
    post(
        night.league,
        Notice.Kind.NIGHT,
        f"night:{night.pk}:nudge:{now.isoformat()}:{players[0].pk}",
        Message("Are you coming to {game} night?", game=game_of(night)),
        path=night.get_absolute_url(),
        details=[Message("An organiser would like to know.")],
        to=[player.pk for player in players],
        night=night,
        expires_at=night.starts_at + OVER_AFTER,
    )
    return players
