"""Words by which an organiser can tell two members of one name apart."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Count, Max
from django.utils import dateformat
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Seat
from games.rules.messages import Message, comma_list
from games.words import in_words
from leagues.models import League
from leagues.names import name_key

_KINDS: dict[str, Message] = {
    Player.Kind.ACCOUNT: Message.in_context("kind of player", "account"),
    Player.Kind.GUEST: Message.in_context("kind of player", "guest"),
    Player.Kind.NAME_ONLY: Message.in_context("kind of player", "name only"),
    Player.Kind.DELETED: Message.in_context("kind of player", "deleted"),
}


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
        player: Message.plural(
            "{count} session to {day}",
            "{count} sessions to {day}",
            count,
            day=dateformat.format(league.day_of(last), _("j M Y")),
        )
        for player, count, last in totals
    }
    words, seen = {}, Counter[tuple[str, str]]()
    for player in players:
        note = comma_list(_KINDS[player.kind], played.get(player.pk, Message("no sessions")))
        seen[alike := (name_key(player.name), note)] += 1
        if seen[alike] > 1:
            note = comma_list(note, Message("no. {number}", number=seen[alike]))
        words[player] = in_words(note)
    return words
