"""Records: the best single feats, and the most of each thing."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from games.parts.records import RecordHeld
from games.registry import SPECS
from games.rules.messages import Message
from leagues.dashboards.filters import Filters
from leagues.ledger.spans import Span, tallies_by_player
from leagues.models import Feat, League


def best_feat(feats: QuerySet[Feat], span: Span, game: str, kind: str) -> RecordHeld | None:
    """Of equal feats, the first to be done holds the record."""
    ranked = feats.filter(kind=kind, day__range=span).order_by("-merit", "day", "pk")
    if (feat := ranked.select_related("player").first()) is None:
        return None
    name, _, describe = SPECS[game].records.feats[kind]
    return RecordHeld(name, describe(feat.value), [feat.player], feat.day, feat.result_id)


def records_page(league: League, filters: Filters) -> dict[str, Any]:
    if not (found := tallies_by_player(filters.span, league.ledger)):
        return {"feats": [], "most": []}
    totals = {who: each.score(filters.game) for who, each in found.items()}
    tallied = [
        (Message("Most wins"), {who: mine.wins for who, mine in totals.items()}),
        (Message("Most sessions"), {who: mine.sessions for who, mine in totals.items()}),
    ]
    feats = []
    for game in filters.games:
        records = SPECS[game].records
        feats += [
            best_feat(league.ledger.feats.all(), filters.span, game, k) for k in records.feats
        ]
        if names := records.most(league.club.family_friendly):
            counts = {who: each.counts(game) for who, each in found.items()}
            for key, name in names.items():
                tallied.append((name, {who: mine[key] for who, mine in counts.items()}))
    players = Player.objects.in_bulk(found)
    most = [
        RecordHeld(name, str(best), [players[who] for who in players if figures.get(who) == best])
        for name, figures in tallied
        if (best := max(figures.values())) > 0
    ]
    return {"feats": list(filter(None, feats)), "most": most}
