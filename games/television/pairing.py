"""The player's side of a pairing: confirming a television's code, and stopping what it shows."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.languages import offered
from accounts.models import Player
from games.access.televisions import endable_by, may_show, shown_by
from games.models import GameSession, Pairing
from games.refusals import AlreadyDone
from games.rematches import latest_table
from games.rules.errors import Refused
from games.television.ending import recheck_sockets

MOST_OFFERED = 12


class WrongCode(Refused):
    """One answer for a code that never was, has expired, or was taken by someone else."""


@transaction.atomic
def confirm(player: Player, code: str, session: GameSession, language: str) -> None:
    """Whoever paired it can use its code again, to show something else in the language it has."""
    session = latest_table(session)
    if not may_show(player, session):
        raise Refused("You can no longer put that on a television.")
    pairing = Pairing.objects.select_for_update().filter(code=code).first()
    if session in shown_by(pairing):
        raise AlreadyDone("That television is showing it already.")
    if pairing is None or pairing.has_expired or pairing.player not in (None, player):
        raise WrongCode("No television is waiting with that code. Enter the one that it shows now.")
    recheck_sockets(pairing)
    if pairing.confirmed_at is None:
        pairing.language = language
    pairing.player, pairing.session, pairing.confirmed_at = player, session, timezone.now()
    pairing.save()


@transaction.atomic
def stop(player: Player, pairing_id: int, session_id: int) -> None:
    """Only while it shows the session that the player saw it showing."""
    pairings = Pairing.objects.filter(endable_by(player), pk=pairing_id, session=session_id)
    deleted, _ = pairings.delete()
    if not deleted:
        raise AlreadyDone("That television was no longer on your list, so nothing was changed.")


def set_language(player: Player, pairing_id: int, language: str) -> None:
    """Whoever may stop a television may do this."""
    if not offered(language):
        raise Refused("Pick one of these languages.")
    if not Pairing.objects.filter(endable_by(player), pk=pairing_id).update(language=language):
        raise Refused("That television was no longer on your list, so nothing was changed.")


def televisions_of(player: Player) -> list[tuple[Pairing, GameSession]]:
    """Those that they may stop, each with what it shows now, the newest first."""
    pairings = Pairing.objects.filter(endable_by(player)).select_related("player", "session__club")
    shown = ((each, shown_by(each)) for each in pairings.order_by("-confirmed_at"))
    return [(pairing, sessions[-1]) for pairing, sessions in shown if sessions]


def sessions_to_offer(player: Player) -> list[GameSession]:
    """What is being played in their clubs, after the tables and sheets that they sit at."""
    playing = GameSession.objects.filter(ended_at=None, club__deleted_at=None)
    playing = playing.exclude(barred=player)
    own = set(playing.visible_to(player).seating(player).values_list("pk", flat=True))
    offered = playing.filter(Q(pk__in=own) | Q(club__in=player.memberships.values("club")))
    sessions = offered.select_related("club", "host").order_by("-pk")
    return sorted(sessions, key=lambda session: session.pk not in own)[:MOST_OFFERED]
