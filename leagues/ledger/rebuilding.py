"""Recomputes every figure from the sessions, while the site goes on showing the old ones."""

from collections.abc import Callable
from typing import Any

from django.core.management import CommandError
from django.db.models import F

from games.history.stats import count_round
from games.models import GameSession, Round
from leagues.ledger.filing import file_outdated, ready_to_file
from leagues.ledger.outdating import open_results, outdate
from leagues.ledger.settling import BEHIND, bring_up_to_date
from leagues.ledger.spans import Span
from leagues.models import Ledger, Line, Result


def rebuild(progress: Callable[..., Any]) -> None:
    """``progress`` makes a bar as ``tqdm`` does. A running worker may share the work."""
    rounds = list(Round.objects.exclude(last_event=None).values_list("pk", flat=True))
    for pk in progress(rounds, desc="Round stats", unit="round"):
        for finished in Round.objects.filter(pk=pk).select_related("session"):
            count_round(finished)

    open_results(GameSession.objects.all())
    total = Result.objects.update(owed=True, revision=F("revision") + 1)
    unfiled: set[int] = set()
    with progress(total=total, desc="Results", unit="session") as bar:
        while ready_to_file(Result.objects.exclude(pk__in=unfiled)).exists():
            for filed in file_outdated(Result.objects.all(), unfiled):
                bar.update(filed)

    outdate(Ledger.objects.values_list("pk", flat=True), Span().first)
    untallied: set[int] = set()
    with progress(
        total=Line.objects.filter(counted=True).count(), desc="Standings", unit="line"
    ) as bar:
        while ledger := Ledger.objects.filter(BEHIND).exclude(pk__in=untallied).first():
            for tallied in bring_up_to_date(ledger, untallied):
                bar.update(tallied)

    failed = [f"session {pk}" for pk in sorted(unfiled)]
    failed += [f"ledger {pk}" for pk in sorted(untallied)]
    if failed:
        raise CommandError(
            f"All was rebuilt but these, which the log explains: {', '.join(failed)}."
        )
