"""Joining and leaving a league, and who may do what to whom."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Membership
from leagues.actions.errors import NotAllowed
from leagues.models import Departure, League, Reply
from leagues.models.nights import OVER_AFTER

Role = Membership.Role


def is_banned(league: League, player: Player) -> bool:
    return league.departures.filter(player=player, banned=True).exists()


@transaction.atomic
def join(league: League, player: Player) -> Membership:
    if is_banned(league, player):
        raise NotAllowed("An organiser has banned you from this league.")
    return Membership.objects.get_or_create(club=league.club, player=player)[0]


def leave_record(
    league: League, player: Player, membership: Membership, *, banned: bool = False
) -> None:
    Departure.objects.create(
        league=league, player=player, joined_at=membership.joined_at, banned=banned
    )


@transaction.atomic
def leave(league: League, membership: Membership, *, banned: bool = False) -> None:
    """Their results stay."""
    if membership.role == Role.OWNER:
        raise NotAllowed("Hand the league to another member before you leave.")
    leave_record(league, membership.player, membership, banned=banned)
    nights = league.nights.filter(seated=False, starts_at__gte=timezone.now() - OVER_AFTER)
    Reply.objects.filter(player=membership.player, night__in=nights).delete()
    membership.delete()


def outranks(actor: Membership, other: Membership) -> bool:
    return Role.values.index(actor.role) < Role.values.index(other.role)


def lift_ban(league: League, player_id: int) -> None:
    league.departures.filter(player__id=player_id).update(banned=False)


@transaction.atomic
def set_role(owner: Membership, member: Membership, role: str) -> None:
    """Making someone the owner leaves the old owner an organiser."""
    if role != Role.MEMBER and member.player.kind != Player.Kind.ACCOUNT:
        raise NotAllowed(f"{member.player.name} needs an account to help run the league.")
    if role == Role.OWNER:
        still_owner = Membership.objects.filter(pk=owner.pk, role=Role.OWNER)
        if not still_owner.update(role=Role.ORGANISER):
            raise NotAllowed("You no longer own this league.")
    member.role = role
    member.save(update_fields=["role"])
