"""What a television's page, and a phone's list of televisions, are drawn from."""

from collections.abc import Collection

from games.freshness.subjects import Facts, Subject, Version
from games.models import Pairing


@Subject
def pairing(pks: Collection[int]) -> Facts:
    """Whether it is waiting, has expired, or shows something. One that has ended has no row."""
    for each in Pairing.objects.filter(pk__in=pks):
        yield each.pk, each.has_expired, each.session_id, each.language


def version_of(current: Pairing) -> Version:
    """Of one that had not expired when it was read."""
    facts = [(current.pk, False, current.session_id, current.language)]
    return pairing.version_from(current.pk, facts)


@Subject
def televisions(pks: Collection[int]) -> Facts:
    """Those that each of these players paired, and those that show a game of their clubs."""
    for whose in ("player", "session__club__memberships__player"):
        theirs = Pairing.objects.filter(**{f"{whose}__in": pks}).order_by("pk")
        yield from theirs.values_list(whose, "pk", "session", "session__rematch", "language")
