"""Standings, from the running totals."""

from datetime import date

from games.rules import GAMES
from leagues.ledger.owed import advance, short_write
from leagues.ledger.spans import DAY, Span, Stretch, stretches
from leagues.models import Ledger, Season, Standing
from leagues.scoring.standings import Method, Row, TieBreak, rank
from leagues.scoring.totals import Totals


def table_for(ledger: Ledger, span: Span, method: Method, game: str) -> list[Standing]:
    """Unsaved rows, with each player's movement on the last day of play."""
    played = ledger.lines.filter(counted=True, day__range=span)
    played = played.filter(game=game) if game else played
    if (last_day := played.order_by("-day").values_list("day", flat=True).first()) is None:
        return []
    earlier = _rank(ledger, Span(span.first, last_day - DAY), method, game)
    ranks_before = {row.player: row.rank for row in earlier}
    return [
        Standing(
            game=game,
            player_id=row.player,
            position=position,
            rank=row.rank,
            rank_before=ranks_before.get(row.player),
            exact_points=str(row.points),
            sessions=row.sessions,
            wins=row.wins,
            tie_break=row.tie_break,
            head_to_head=row.head_to_head,
        )
        for position, row in enumerate(_rank(ledger, span, method, game), 1)
    ]


def _rank(ledger: Ledger, span: Span, method: Method, game: str) -> list[Row]:
    """Head-to-heads are large, so they are read only for those who turn out to be level."""

    def totals_of(found: list[Stretch]) -> dict[int, Totals]:
        return {stretch.after.player_id: stretch.totals(game) for stretch in found}

    totals = totals_of(stretches(span, details=False, ledger=ledger))
    rows = rank(totals, method)
    if level := [row.player for row in rows if row.tie_break is TieBreak.SHARED]:
        return rank(totals | totals_of(stretches(span, ledger=ledger, player__in=level)), method)
    return rows


def publish_next(ledger: Ledger, since: date) -> bool:
    """Stores the first out-of-date season's tables. False if the ledger changed meanwhile."""
    seasons = list(Season.objects.filter(league__ledger=ledger, ends_on__gte=since)[:2])
    if not seasons:
        return advance(ledger, standings_from=None)
    season, *later = seasons
    span = Span(season.starts_on, season.ends_on)
    standings = [
        row for game in ("", *GAMES) for row in table_for(ledger, span, season.method, game)
    ]
    for standing in standings:
        standing.season = season
    with short_write(more_follow=bool(later)):
        if written := advance(ledger, standings_from=later[0].starts_on if later else None):
            season.standings.all().delete()
            Standing.objects.bulk_create(standings)
    return written
