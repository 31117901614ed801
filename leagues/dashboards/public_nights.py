"""The game nights that the front page shows to strangers."""

from django.db.models import OuterRef, Subquery

from accounts.models import Player
from leagues.models import GameNight, League

MOST_NIGHTS = 4


def public_nights(reader: Player | None) -> list[GameNight]:
    """Each public league's next, the soonest first. The reader's own leagues have another panel."""
    leagues = League.objects.visible_to(None).running().filter(club__unlisted=False)
    if reader:
        leagues = leagues.exclude(club__memberships__player=reader)
    ahead = GameNight.objects.ahead()
    next_night = Subquery(ahead.filter(league=OuterRef("pk")).values("pk")[:1])
    nights = ahead.filter(pk__in=leagues.annotate(night=next_night).values("night"))
    return list(nights.select_related("league__club")[:MOST_NIGHTS])
