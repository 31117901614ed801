"""What becomes of a player's leagues if they delete their account."""

from django import template

from accounts.models import Player
from games.models import Club, Membership
from leagues.actions.members import heir_of

register = template.Library()


@register.simple_tag
def heirs_of(player: Player) -> list[tuple[Club, Membership | None]]:
    owned = player.memberships.filter(role=Membership.Role.OWNER, club__league__isnull=False)
    return [(each.club, heir_of(each)) for each in owned.select_related("club__league")]
