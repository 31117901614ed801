"""The head-to-head grid, and what goes around."""

from heapq import nlargest
from itertools import combinations
from typing import Any, NamedTuple

from accounts.models import Player
from leagues.dashboards.lens import Lens
from leagues.ledger.spans import stretches
from leagues.models import League
from leagues.scoring.totals import Rivalry, Totals

GRID = 12
FEUDS = 8


class Cell(NamedTuple):
    score: str
    mood: str


class Feud(NamedTuple):
    """A pair's orders. It names who gave more, and never adds up what anyone was given."""

    giver: Player
    other: Player
    given: Rivalry
    returned: Rivalry


def rivals_page(league: League, lens: Lens) -> dict[str, Any]:
    found = stretches(lens.span, ledger=league.ledger)
    totals = {each.after.player_id: each.totals(lens.game) for each in found}
    totals = {who: mine for who, mine in totals.items() if mine.sessions > 0}
    players = Player.objects.in_bulk(totals)
    top = nlargest(GRID, totals, key=lambda who: totals[who].kept)
    return {
        "grid": [
            (players[who], [_cell(totals[who].against(rival)) for rival in top]) for who in top
        ],
        "left_out": len(totals) - len(top),
        "feuds": _feuds(totals, players),
    }


def _cell(rivalry: Rivalry) -> Cell:
    if not rivalry.meetings:
        return Cell("", "")
    mood = "good" if rivalry.ahead > rivalry.behind else "bad" * (rivalry.ahead < rivalry.behind)
    return Cell(f"{rivalry.ahead}–{rivalry.behind}", mood)


def _feuds(totals: dict[int, Totals], players: dict[int, Player]) -> list[Feud]:
    def orders(giver: int, target: int) -> int:
        return totals[giver].against(target).orders

    feuds = []
    for a, b in nlargest(
        FEUDS, combinations(totals, 2), key=lambda p: orders(*p) + orders(*p[::-1])
    ):
        giver, other = (a, b) if orders(a, b) >= orders(b, a) else (b, a)
        if orders(giver, other):
            given, returned = totals[giver].against(other), totals[other].against(giver)
            feuds.append(Feud(players[giver], players[other], given, returned))
    return feuds
