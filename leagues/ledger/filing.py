"""Turns ended sessions into results."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db import OperationalError
from django.db.models import QuerySet

from games.history.stats import count_round, uncounted
from games.models import Round
from games.sheets import Sheet, load_sheets
from leagues.ledger.counts import counts_of, feats_of, orders_of
from leagues.ledger.eligibility import Eligibility
from leagues.ledger.outdating import outdate_lines, short_write
from leagues.models import Feat, Import, League, Ledger, Line, Result
from leagues.scoring.points import points_for
from leagues.scoring.totals import rivalries

logger = logging.getLogger(__name__)

BATCH = 25


@dataclass
class Filing:
    result: Result
    lines: list[Line] = field(default_factory=list)
    feats: list[Feat] = field(default_factory=list)


def ready_to_file(results: QuerySet[Result]) -> QuerySet[Result]:
    return results.filter(owed=True).exclude(session__imported__source__state__in=Import.BUSY)


def file_outdated(results: QuerySet[Result], failed: set[int] | None = None) -> Iterator[int]:
    """Files batch after batch, and yields the size of each. Stops if another job is at them.

    A result that raises stays out of date, for the next sweep, and its key is added to ``failed``.
    """
    failed = set() if failed is None else failed
    outdated = ready_to_file(results).select_related("session").order_by("pk")
    while batch := list(outdated.exclude(pk__in=failed)[:BATCH]):
        known = len(failed)
        written = _file(batch, failed)
        if not written and len(failed) == known:
            return
        yield written


def _file(batch: list[Result], failed: set[int]) -> int:
    try:
        filings = _work_out(batch)
        with short_write(more_follow=len(batch) == BATCH):
            return _write(filings)
    except OperationalError:
        # The database is busy or away, which is no fault of these results.
        raise
    except Exception:
        if len(batch) == 1:
            logger.exception("The result of session %s could not be filed.", batch[0].pk)
            failed.add(batch[0].pk)
            return 0
    return sum(_file([result], failed) for result in batch)


def _work_out(results: list[Result]) -> list[Filing]:
    sessions = {result.pk: result.session for result in results}
    for finished in uncounted(Round.objects.filter(session__in=sessions)):
        count_round(finished)
    clubs = {session.club_id for session in sessions.values()}
    by_club: dict[int | None, Eligibility] = {
        league.club_id: Eligibility(league, sessions)
        for league in League.objects.filter(club__in=clubs).select_related("ledger")
    }
    return [
        _filing(
            Result(pk=result.pk, revision=result.revision),
            sheet,
            by_club.get(sheet.session.club_id),
        )
        for result, sheet in zip(results, load_sheets(sessions.values()), strict=True)
    ]


def _filing(result: Result, sheet: Sheet, eligibility: Eligibility | None) -> Filing:
    session = sheet.session
    if session.ended_at is None:
        return Filing(result)
    result.owed, result.game = False, session.game
    result.started_at = started_at = session.started_at or session.created_at
    if eligibility:
        result.league, result.day = eligibility.league, eligibility.league.day_of(started_at)
        places = eligibility.places(sheet)
        result.state = eligibility.state(sheet, result.day, len(places))
    else:
        places, result.day = sheet.places(), started_at.date()
        result.state = Result.State.COUNTED if len(places) > 1 else Result.State.UNPLAYED
    return _with_lines(result, sheet, places) if len(places) > 1 else Filing(result)


def _with_lines(result: Result, sheet: Sheet, places: dict[int, int]) -> Filing:
    filing, points = Filing(result), points_for(places)
    people = {seat: player for seat in places if (player := sheet.seats[seat].player_id)}
    orders, paybacks = orders_of(sheet)
    for seat, player in people.items():
        ledger = result.league.ledger if result.league else _own_ledger(player)
        shared = {"result": result, "ledger": ledger, "player_id": player, "day": result.day}
        line = Line(**shared, game=result.game, counted=result.counts, place=places[seat])
        line.started_at = sheet.session.started_at or sheet.session.created_at
        line.out_of, line.exact_points = len(places), str(points[seat])
        line.counts = {**counts_of(sheet, seat), f"place:{line.place}": 1}
        line.rivals = {
            people[n]: rivalry._replace(orders=orders[seat, n], paybacks=paybacks[seat, n])
            for n, rivalry in rivalries(seat, places).items()
            if n in people
        }
        filing.lines.append(line)
        feats = feats_of(sheet, seat) if result.counts else {}
        filing.feats += [Feat(**shared, kind=kind, merit=merit) for kind, merit in feats.items()]
    return filing


def _own_ledger(player: int) -> Ledger:
    return Ledger.objects.get_or_create(player_id=player)[0]


def _write(filings: list[Filing]) -> int:
    rows = Result.objects.filter(pk__in=[filing.result.pk for filing in filings], owed=True)
    current = set(rows.select_for_update().order_by("pk").values_list("pk", "revision"))
    filings = [each for each in filings if (each.result.pk, each.result.revision) in current]
    results = [filing.result for filing in filings]

    lines = Line.objects.filter(result__in=results)
    outdate_lines(lines)
    lines.delete()
    Feat.objects.filter(result__in=results).delete()
    # What is still out of date belongs to a session that was reopened, and so has no result.
    Result.objects.filter(pk__in=[result.pk for result in results if result.is_outdated]).delete()
    Result.objects.bulk_create(
        [result for result in results if not result.is_outdated],
        update_conflicts=True,
        update_fields=["league", "game", "day", "started_at", "state", "owed"],
        unique_fields=["session"],
    )
    Line.objects.bulk_create(line for filing in filings for line in filing.lines)
    Feat.objects.bulk_create(feat for filing in filings for feat in filing.feats)
    outdate_lines(lines)
    return len(filings)
