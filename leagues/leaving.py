"""The leagues' part in deleting an account. The player's results stay, as anyone's do."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from games.models import Membership
from leagues.actions.members import heir_of, leave
from leagues.models import Claim, Import, Reply

Role = Membership.Role


@transaction.atomic
def leave_leagues(player: Player, **kwargs: Any) -> None:
    for membership in player.memberships.filter(club__league__isnull=False):
        if membership.role == Role.OWNER:
            _hand_on(membership)
        leave(membership.club.league, membership)
    Reply.objects.filter(player=player).delete()
    Claim.objects.filter(player=player).delete()
    # These hold the name as a spreadsheet spelt it. An import under way still needs its own.
    player.imported_names.exclude(source__state__in=Import.BUSY).delete()


def _hand_on(owner: Membership) -> None:
    if heir := heir_of(owner):
        heir.role = Role.OWNER
        heir.save(update_fields=["role"])
    owner.role = Role.MEMBER
    owner.save(update_fields=["role"])
