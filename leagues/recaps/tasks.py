"""Makes and announces the recaps that are fresh. History and imports are left until asked for."""

import threading
from collections.abc import Iterator

from celery import shared_task
from django.db.models import Exists, F, IntegerField, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone, translation

from games.models import GameSession
from games.pacing import Pacer
from leagues.attribution import nights_of
from leagues.finals import TIME_TO_REPLAY
from leagues.ledger.spans import DAY
from leagues.models import GameNight, League, Result, Season
from leagues.models.recaps import Recap
from leagues.notices.addressing import readers_in
from leagues.recaps.facts import Facts
from leagues.recaps.keeping import announce, up_to_date
from leagues.recaps.occasions import (
    FRESH_FOR,
    SEASON_FRESH_FOR,
    Occasion,
    OfNight,
    OfSeason,
    OfSession,
    occasion_of,
)
from leagues.recaps.pictures.store import recap_picture
from leagues.recaps.subjects import NEWS_FOR
from leagues.recaps.wording import story_of
from leagues.sweeps import passing_over_failure

_making = threading.Lock()


@shared_task
def make_recaps(club_id: int | None = None) -> None:
    """Of one league, or as a sweep of all."""
    # A burst of results must not fill every thread of the worker. The next sweep does the rest.
    if not _making.acquire(blocking=False):
        return
    try:
        leagues = League.objects.filter(Q(club=club_id) if club_id else Q())
        pacer = Pacer()
        for occasion in (*_outdated(leagues), *_untold(leagues.running())):
            with passing_over_failure(occasion.row):
                _make(occasion)
            pacer.rest()
    finally:
        _making.release()


def _make(occasion: Occasion) -> None:
    recap, facts = up_to_date(occasion)
    league = occasion.league
    if not (recap and isinstance(facts, Facts)) or recap.announced_at or league.archived_at:
        return
    if occasion.is_fresh() and (story := story_of(league, facts, recap.season)):
        announce(occasion, recap, story)
        # So that it is ready for the crowd that the notice brings.
        for language in {reader.reads for reader in readers_in(league)}:
            with translation.override(language):
                recap_picture(league, facts, recap.season)


def _outdated(leagues: QuerySet[League]) -> Iterator[Occasion]:
    """Those whose words may be in an inbox, or on a league's home."""
    told = Recap.objects.filter(announced_at__isnull=False, league__in=leagues).alias(
        was=Coalesce(Cast(KT("facts__revision"), IntegerField()), -1),
        now=Coalesce("session__result__revision", -2, output_field=IntegerField()),
    )
    # A session follows only its own result, or each new one would redo all of the week's.
    touched = Q(session=None) | ~Q(was=F("now")) | Q(session__ended_at__gt=F("announced_at"))
    moved = touched & Q(version__lt=F("league__ledger__version"))
    # A night that is moved or cancelled can lose its sessions while the ledger stands still.
    moved |= Q(night__revised_at__gt=F("announced_at"))
    news = Q(announced_at__gt=timezone.now() - NEWS_FOR)
    recaps = told.filter((news & moved) | Q(version=None) | Q(season__closed=False))
    for recap in recaps.select_related("league__club", "session", "night", "season"):
        yield occasion_of(recap.league, recap)


def _untold(leagues: QuerySet[League]) -> Iterator[Occasion]:
    now = timezone.now()
    played = Result.objects.filter(state=Result.State.COUNTED).exclude(
        session__source=GameSession.Source.IMPORTED
    )
    # The day, which is the league's, is there for the index.
    lately = played.filter(day__gte=(now - FRESH_FOR).date() - DAY)
    fresh = lately.filter(league__in=leagues, started_at__gt=now - FRESH_FOR)
    untold = GameSession.objects.filter(pk__in=fresh.values("pk"), recap__announced_at=None)
    sessions = list(
        untold.select_related("club__league", "recap", "as_final").order_by("started_at", "pk")
    )
    on_nights = nights_of([each for each in sessions if not hasattr(each, "as_final")])
    for session in sessions:
        if session.club and not (session.pk in on_nights and hasattr(session, "recap")):
            yield OfSession(session.club.league, session)

    nights = GameNight.objects.standing().filter(
        Exists(lately.filter(league=OuterRef("league"))),
        league__in=leagues,
        starts_at__range=(now - FRESH_FOR, now),
        recap__announced_at=None,
    )
    for night in nights.select_related("league__club").order_by("starts_at", "pk"):
        yield OfNight(night.league, night)

    since = now.date() - SEASON_FRESH_FOR - DAY
    within = played.filter(day__gte=OuterRef("starts_on"), day__lte=OuterRef("ends_on"))
    seasons = Season.objects.filter(
        Q(ends_on__gte=since) | Q(final__night__day__gte=since - TIME_TO_REPLAY),
        Exists(within.filter(league=OuterRef("league"))),
        league__in=leagues,
        closed=True,
        recap__announced_at=None,
    )
    for season in seasons.select_related("league__club"):
        yield OfSeason(season.league, season)
