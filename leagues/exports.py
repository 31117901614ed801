"""Standings and results as CSV for spreadsheets."""

import codecs
import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from accounts.models import Player
from accounts.names import LONGEST_NAME
from games.rules import GAMES
from games.templatetags.figures import points
from leagues.dashboards.lens import Lens
from leagues.dashboards.standings import standings_in
from leagues.ledger.tables import Tables
from leagues.models import League
from leagues.models.seasons import season_on

Row = Iterable[object]
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "'")


def as_csv(rows: Iterable[Row]) -> bytes:
    """Excel reads UTF-8 only after a byte order mark, and runs text that starts like a formula."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(_as_text, row) for row in rows)
    return codecs.BOM_UTF8 + sheet.getvalue().encode()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_SIGNS) else cell


def standings_rows(league: League, lens: Lens) -> Iterator[Row]:
    names = _names(league)
    yield ("rank", "player", "points", "sessions", "wins", "tie-break")
    for row in standings_in(Tables(league.ledger, lens.span, lens.method), lens):
        tie_break = row.tie_break.replace("_", "-")
        yield (
            row.rank,
            # While a merge or an undoing is being recounted, a row may have no results left.
            names.get(row.player_id, row.player.name),
            points(row.points),
            row.sessions,
            row.wins,
            tie_break,
        )


def results_rows(league: League, lens: Lens) -> Iterator[Row]:
    """The results that count, in order of play and in the layout that an import reads."""
    names, seasons = _names(league), list(league.seasons.all())
    yield ("date", "game", "table", "player", "place", "points", "season")
    lines = lens.narrow(league.ledger.lines.filter(counted=True))
    lines = lines.order_by("day", "started_at", "result_id", "place", "pk")
    columns = lines.values_list("day", "game", "result", "player", "place", "exact_points")
    for day, game, table, player, place, exact in columns:
        season = season_on(day, seasons)
        worth = points(Fraction(exact))
        yield (day, GAMES[game].name, table, names[player], place, worth, season and season.name)


def _names(league: League) -> dict[int, str]:
    """Namesakes are numbered, or a spreadsheet would take them for one person."""
    names, seen = {}, Counter[str]()
    players = Player.objects.filter(pk__in=league.ledger.lines.values("player")).order_by("pk")
    for player in players:
        seen[player.name.casefold()] += 1
        suffix = f" ({count})" if (count := seen[player.name.casefold()]) > 1 else ""
        names[player.pk] = player.name[: LONGEST_NAME - len(suffix)] + suffix
    return names
