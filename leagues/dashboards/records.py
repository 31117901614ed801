"""Records: the best single feats, and the most of each thing."""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from accounts.models import Player
from games.rules.president.titles import Title
from games.templatetags.figures import seconds
from games.templatetags.titles import title_name
from leagues.dashboards.filters import Filters
from leagues.ledger.spans import Span, span_tallies
from leagues.models import Feat, League

CLIMB = f"move:{Title.ASSHOLE}:{Title.PRESIDENT}"


class Kind(NamedTuple):
    game: str
    name: str
    words: Callable[[float], str]


def _so_many(noun: str) -> Callable[[float], str]:
    return lambda value: f"{value:.0f} {noun}{pluralize(value)}"


FEATS = {
    "reign": Kind("president", "Longest reign", _so_many("round")),
    "tricks": Kind("president", "Most tricks in a round", _so_many("trick")),
    "round": Kind("abroasta", "Lowest round", _so_many("point")),
    "pace": Kind("abroasta", "Fastest laying", lambda value: f"{value:.1f} cards a minute"),
    "slap": Kind("abroasta", "Fastest slap", seconds),
}


class Record(NamedTuple):
    name: str
    value: str
    holders: list[Player]
    day: date | None = None
    session_id: int | None = None


def best_feat(feats: QuerySet[Feat], kind: str, span: Span) -> Record | None:
    """Of equal feats, the first to be done holds the record."""
    ranked = feats.filter(kind=kind, day__range=span).order_by("-merit", "day", "pk")
    if (feat := ranked.select_related("player").first()) is None:
        return None
    _, name, words = FEATS[kind]
    return Record(name, words(feat.value), [feat.player], feat.day, feat.result_id)


def records_page(league: League, filters: Filters) -> dict[str, Any]:
    found = {
        each.after.player_id: each for each in span_tallies(filters.span, ledger=league.ledger)
    }
    totals = {who: each.score(filters.game) for who, each in found.items()}
    tallied = {
        "Most wins": {who: mine.wins for who, mine in totals.items()},
        "Most sessions": {who: mine.sessions for who, mine in totals.items()},
    }
    if "president" in filters.games:
        counts = {who: each.counts("president") for who, each in found.items()}
        lowest = title_name(Title.ASSHOLE, league.club.family_friendly)
        for name, key in [
            ("Most rounds as President", f"title:{Title.PRESIDENT}"),
            (f"Most climbs from {lowest} to President", CLIMB),
        ]:
            tallied[name] = {who: mine[key] for who, mine in counts.items()}
    players = Player.objects.in_bulk(found)
    kinds = [kind for kind, about in FEATS.items() if about.game in filters.games and found]
    feats = [best_feat(league.ledger.feats.all(), kind, filters.span) for kind in kinds]
    most = [
        Record(name, str(best), [players[who] for who in players if figures.get(who) == best])
        for name, figures in tallied.items()
        if (best := max(figures.values(), default=0)) > 0
    ]
    return {"feats": list(filter(None, feats)), "most": most}
