"""Abroasta in a league's records, and on a player's page."""

from games.charts import Bar
from games.parts.records import FeatKind, Mean, Panel, PlayerFigures, Records
from games.rules.messages import Message
from games.rules.numbers import decimal_in_words


def _player_panels(mine: PlayerFigures) -> list[Panel]:
    if not (counts := mine.counts)["race_ms"]:
        return []
    figures = {
        "pace": Mean(60_000 * counts["cards_laid"] / counts["race_ms"], counts["race_ms:rounds"]),
        "fours": Bar("", counts["fours"], counts["fours:rounds"]),
        "best_slap": mine.best("slap"),
        **mine.means("slap_ms", "slaps_lost", "pile", "cards_left"),
    }
    return [Panel("games/abroasta/player.html", figures, "side")]


RECORDS = Records(
    summed_stats=("cards_laid", "cards_left", "race_ms", "pile", "slap_ms", "slaps_lost", "fours"),
    feats={
        "round": FeatKind(
            Message("Lowest round"),
            lambda placings, stats: [-each.score for each in placings if each.score is not None],
            lambda score: Message.plural("{count} point", "{count} points", round(score)),
        ),
        "pace": FeatKind(
            Message("Fastest laying"),
            lambda placings, stats: [each.pace for each in stats if each.pace],
            lambda pace: Message("{pace} cards a minute", pace=decimal_in_words(f"{pace:.1f}")),
        ),
        "slap": FeatKind(
            Message("Fastest slap"),
            lambda placings, stats: [-each.slap_ms for each in stats if each.slap_ms],
            lambda ms: Message("{seconds} s", seconds=decimal_in_words(f"{ms / 1000:.2f}")),
        ),
    },
    player_panels=_player_panels,
)
