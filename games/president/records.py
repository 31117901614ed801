"""President in a league's records, and on a player's page."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from accounts.models import Player
from games.charts import Bar
from games.models import Placing, RoundStats
from games.parts.records import FeatKind, Panel, PlayerFigures, Records
from games.president import rule_stats
from games.review.luck import SESSIONS, luck_and_skill
from games.rules.messages import Message
from games.rules.president.titles import FAMILY_FRIENDLY_LAST, Title

AVERAGED = ("tricks_won", "passes", "twos", *rule_stats.BY_PLAY, "move_ms")


def _held(title: str) -> str:
    return f"title:{title}"


def _moved(was: str, became: str) -> str:
    return f"move:{was}:{became}"


CLIMB = _moved(Title.ASSHOLE, Title.PRESIDENT)


def _count_titles(placing: Placing, before: Placing | None) -> Iterator[str]:
    if placing.title:
        yield _held(placing.title)
        if before:
            yield _moved(before.title, placing.title)


def _reigns(placings: Sequence[Placing], stats: Sequence[RoundStats]) -> list[int]:
    runs = groupby(placing.title for placing in placings)
    return [len(list(run)) for title, run in runs if title == Title.PRESIDENT]


def _lowest(family_friendly: bool) -> Message:
    return FAMILY_FRIENDLY_LAST if family_friendly else Title.ASSHOLE.label


def _most(family_friendly: bool) -> dict[str, Message]:
    return {
        _held(Title.PRESIDENT): Message("Most rounds as President"),
        CLIMB: Message("Most climbs from {title} to President", title=_lowest(family_friendly)),
    }


def _player_panels(mine: PlayerFigures) -> list[Panel]:
    if not (counts := mine.counts)["rounds"]:
        return []
    moves = [(was, [counts[_moved(was, became)] for became in Title]) for was in Title]
    figures = {
        "titles": [Bar(title, counts[_held(title)], counts["rounds"]) for title in Title],
        "moves": moves if any(any(row) for _, row in moves) else [],
        "climbs": Bar("", counts[CLIMB], sum(moves[-1][1])),
        "falls": Bar("", counts["falls"], counts["falls:rounds"]),
        "reign": mine.best("reign"),
        **mine.means(*AVERAGED),
    }
    panels = [Panel("games/president/player.html", figures)]
    if luck := luck_and_skill(mine.player, mine.latest_sessions(SESSIONS)):
        panels.append(Panel("games/president/player.html#luck", luck, "wide"))
    return panels


def _titles_held(everyone: Mapping[Player, Counter[str]]) -> Panel | None:
    rows = [
        (player, counts["rounds"], [counts[_held(title)] for title in Title])
        for player, counts in everyone.items()
        if counts["rounds"]
    ]
    rows.sort(key=lambda row: -row[2][0] / row[1])
    figures = {"titles": list(Title), "rows": rows}
    return Panel("games/president/hierarchy.html", figures) if rows else None


RECORDS = Records(
    summed_stats=(*AVERAGED, "falls", "orders_received"),
    count_round=_count_titles,
    feats={
        "reign": FeatKind(
            Message("Longest reign"),
            _reigns,
            lambda rounds: Message.plural("{count} round", "{count} rounds", round(rounds)),
        ),
        "tricks": FeatKind(
            Message("Most tricks in a round"),
            lambda placings, stats: [each.tricks_won for each in stats if each.tricks_won],
            lambda tricks: Message.plural("{count} trick", "{count} tricks", round(tricks)),
        ),
    },
    most=_most,
    player_panels=_player_panels,
    hierarchy_panel=_titles_held,
    how_to_order=Message("In President, tap someone you outrank to give one."),
    last_place=_lowest,
)
