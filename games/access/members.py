"""Who belongs to a club, and in what role."""

from accounts.models import Player
from games.models import Membership

Role = Membership.Role


def membership_in(club_id: int | None, player: Player | None) -> Membership | None:
    if not (player and club_id):
        return None
    # There is at most one, and ``first()`` would sort it, on every page of a league.
    return next(iter(player.memberships.filter(club=club_id)), None)


def has_role(membership: Membership | None, least: Role) -> bool:
    """An owner is also an organiser, and an organiser a member."""
    ranks = Role.values
    return membership is not None and ranks.index(membership.role) <= ranks.index(least)
