"""Words by which an organiser can tell two members of one name apart."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Count, Max
from django.template.defaultfilters import date, pluralize

from accounts.models import Player
from games.models import Seat
from leagues.models import League
from leagues.names import name_key


def namesakes_among(players: Iterable[Player]) -> list[Player]:
    keys = {player: name_key(player.name) for player in players}
    uses = Counter(keys.values())
    return [player for player, key in keys.items() if uses[key] > 1]


def distinguishing_notes(league: League, players: Iterable[Player]) -> dict[Player, str]:
    """What kind of player each is, and what they have played. No two namesakes read alike."""
    players = sorted(players, key=lambda player: player.pk)
    seats = Seat.objects.filter(
        player__in=players, session__club=league.club, session__started_at__isnull=False
    )
    totals = (
        seats.order_by().values_list("player").annotate(Count("pk"), Max("session__started_at"))
    )
    played = {
        player: f"{count} session{pluralize(count)} to {date(league.day_of(last), 'j M Y')}"
        for player, count, last in totals
    }
    words, seen = {}, Counter[tuple[str, str]]()
    for player in players:
        text = f"{player.get_kind_display().lower()}, {played.get(player.pk, 'no sessions')}"
        seen[alike := (name_key(player.name), text)] += 1
        words[player] = f"{text}, no. {seen[alike]}" if seen[alike] > 1 else text
    return words
