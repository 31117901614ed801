"""Who is to sit with whom on a game night. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import SystemRandom

from accounts.models import Player
from games.models import Seat
from games.registry import SPECS
from games.tables import Setup
from leagues.actions.rooms import rooms_at
from leagues.attribution import sessions_of
from leagues.ledger.spans import Span, tallies_on
from leagues.models import GameNight
from leagues.scoring import seating
from leagues.scoring.ratings import Rating

SESSIONS_REMEMBERED = 200
NIGHTS_REMEMBERED = 8


def seat_range(night: GameNight) -> tuple[int, int]:
    """Every size from the one to the other suits the rules. Large hands leave room for fewer."""
    game, setup = SPECS[night.game].rules, Setup.of_club(night.league.club, night.game)
    return game.fewest, setup.most_from(night.game, game.fewest)


def draw(night: GameNight, players: Sequence[Player], way: str) -> list[list[Player]]:
    """Tables for them all, in one of the ways of ``GameNight.Seating``; none if none can be."""
    by_key, chance = {player.pk: player for player in players}, SystemRandom()
    keys, (fewest, most) = chance.sample([*by_key], len(by_key)), seat_range(night)
    rooms = [{player.pk for player in room} for room in rooms_at(night).values()]
    alike = night.same_deals
    match way:
        case GameNight.Seating.RATING:
            ranked = _strongest_first(night, keys)
            tables = seating.by_strength(ranked, fewest, most, rooms, alike=alike)
        case GameNight.Seating.MIXING:
            met = seating.meetings(_past_tables(night))
            tables = seating.mix(keys, fewest, most, met, chance, rooms, alike=alike)
        case _:
            tables = seating.arrange(keys, fewest, most, rooms, alike=alike)
    return [[by_key[key] for key in table] for table in tables]


def _strongest_first(night: GameNight, players: list[int]) -> list[int]:
    tallies = tallies_on(Span().last, ledger=night.league.ledger).only("player", "ratings")
    ratings = {tally.player_id: tally.rating(night.game) for tally in tallies}
    return sorted(players, key=lambda player: -(ratings.get(player) or Rating()).mu)


def _past_tables(night: GameNight) -> Iterator[tuple[int, list[int]]]:
    """Who played together, and how many of the league's days of play ago."""
    league = night.league
    tonight = set(sessions_of(night).values_list("pk", flat=True))
    played = league.club.sessions.filter(started_at__isnull=False).order_by("-started_at")
    started = dict(played.values_list("pk", "started_at")[:SESSIONS_REMEMBERED])
    days = {pk: league.day_of(at) for pk, at in started.items() if at and pk not in tonight}
    latest_first = sorted(set(days.values()), reverse=True)
    players = defaultdict(list)
    seats = Seat.objects.filter(session__in=started, player__isnull=False)
    for session, player in seats.values_list("session", "player"):
        players[session].append(player)
    for session, table in players.items():
        nights_ago = 0 if session in tonight else latest_first.index(days[session]) + 1
        if nights_ago <= NIGHTS_REMEMBERED:
            yield nights_ago, table
