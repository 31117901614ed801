"""The stats of a round of Abroasta."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from games.history.timing import between, is_own
from games.rules.abroasta.state import PENALTY
from games.rules.record import Played


def count(played: Played, bots: Collection[int]) -> dict[int, dict[str, Any]]:
    events = [data for data, _ in played.moves]
    go = next(event for event in events if event["type"] == "go")
    lays = [event for event in events if event["type"] == "lay"]
    slaps = [event for event in events if event["type"] == "slap"]
    laid = Counter(lay["seat"] for lay in lays)
    end = played.moves[-1][1].after.view(None)
    figures = {}
    for slap in slaps:
        seat = slap["seat"]
        # The finisher slaps first, and that frees the others.
        start = lays[-1] if slap is slaps[0] else slaps[0]
        figures[seat] = {
            "cards_laid": laid[seat],
            "cards_left": end.counts[seat],
            "race_ms": between(go, lays[-1]),
            "pile": end.scores[seat].pile,
            "slap_ms": between(start, slap) if is_own(slap, bots) else None,
            "slaps_lost": slap.get("lost", 0),
            "fours": end.scores[seat].penalty // PENALTY,
        }
    return figures
