"""What a television's own page is drawn from. ``games.freshness`` explains the idea."""

from collections.abc import Collection

from games.freshness.subjects import Facts, Subject, Version
from games.models import Pairing


@Subject
def pairing(pks: Collection[int]) -> Facts:
    """Whether it is waiting, has expired, or shows something. One that has ended has no row."""
    for each in Pairing.objects.filter(pk__in=pks):
        yield each.pk, each.has_expired, each.session_id


def version_of(current: Pairing) -> Version:
    """Of one that had not expired when it was read."""
    return pairing.version_from(current.pk, [(current.pk, False, current.session_id)])
