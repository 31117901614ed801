"""What importing a file would do to a league. Making a plan writes nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice

from games.models import GameSession, Seat
from leagues.importing.entries import MOST_PROBLEMS
from leagues.importing.matching import Match, match_names
from leagues.importing.reader import PaperSession, Reading
from leagues.importing.rows import Problem, quoted
from leagues.importing.seasons import propose_seasons
from leagues.models import League, Line, Season
from leagues.models.seasons import season_on

MOST_NEW_MEMBERS = 2000

Signature = tuple[date, str, frozenset[tuple[int, int | None]]]
"""A day, a game, and each player's place."""


@dataclass(frozen=True)
class Plan:
    league: League
    reading: Reading
    matches: list[Match]
    fresh: list[PaperSession]
    """The sessions that the league does not have yet."""
    lookalikes: list[PaperSession]
    """Fresh ones whose day, game and players are those of a session that the file lacks."""
    new_seasons: list[Season]
    history: list[tuple[int, str]]
    """The league's imports when the plan was made. Another one makes it stale."""

    @property
    def already_there(self) -> int:
        return len(self.reading.sessions) - len(self.fresh)

    @cached_property
    def newcomers(self) -> list[Match]:
        needed = {name for session in self.fresh for name in session.places}
        unknown = (match for match in self.matches if not match.player and not match.in_doubt)
        return [match for match in unknown if match.name in needed]

    @cached_property
    def problems(self) -> list[Problem]:
        return list(islice(self._problems(), MOST_PROBLEMS))

    def by_season(self, *, with_new: bool) -> list[tuple[Season | None, int]]:
        """How many of the fresh sessions fall in each season, or in none."""
        seasons = [*(self.new_seasons if with_new else []), *self.league.seasons.all()]
        found: dict[date | None, tuple[Season | None, int]] = {}
        for day, count in Counter(session.date for session in self.fresh).items():
            season = season_on(day, seasons)
            key = season.starts_on if season else None
            found[key] = season, count + found.get(key, (None, 0))[1]
        return list(found.values())

    def _problems(self) -> Iterator[Problem]:
        if len(self.newcomers) > MOST_NEW_MEMBERS:
            yield Problem(f"One file can add at most {MOST_NEW_MEMBERS:,} new members.")
        matches = {match.name: match for match in self.matches}
        told: set[object] = set()
        for session in self.reading.sessions:
            seated: dict[object, str] = {}
            for name in session.places:
                match = matches[name]
                other = seated.setdefault(match.player or name, name)
                if match.in_doubt and name not in told:
                    told.add(name)
                    yield Problem(f"Several members are called {quoted(name)}.", session.row)
                elif other != name and match.player not in told:
                    told.add(match.player)
                    both = f"{quoted(other)} and {quoted(name)} both played"
                    yield Problem(f"{both}, so they cannot be one member.", session.row)


def make_plan(league: League, reading: Reading, chosen: Mapping[str, int] | None = None) -> Plan:
    history = import_history(league)
    matches = match_names(league, reading.names, chosen or {})
    players = {match.name: match.player.pk if match.player else 0 for match in matches}
    unmatched, fresh = _sessions_of(league, reading.sessions), {}
    for index, session in enumerate(reading.sessions):
        places = frozenset((players[name], place) for name, place in session.places.items())
        signature = session.date, session.game, places
        # Counted, because the same people can finish in the same order twice in a night.
        if unmatched[signature]:
            unmatched[signature] -= 1
        else:
            fresh[index] = signature
    tables = {_table_of(signature) for signature in +unmatched}
    alike = [reading.sessions[n] for n, each in fresh.items() if _table_of(each) in tables]
    sessions = [reading.sessions[index] for index in fresh]
    seasons = propose_seasons(league, sessions)
    return Plan(league, reading, matches, sessions, alike, seasons, history)


def import_history(league: League) -> list[tuple[int, str]]:
    return list(league.imports.order_by("pk").values_list("pk", "state"))


def _sessions_of(league: League, sessions: Sequence[PaperSession]) -> Counter[Signature]:
    """Imported sessions are read from their seats, since their results may not be filed yet."""
    days = sessions[0].date, sessions[-1].date
    seats = Seat.objects.filter(
        session__imported__source__league=league, session__imported__day__range=days
    ).values_list("session", "session__imported__day", "session__game", "player", "place")
    lines = Line.objects.filter(ledger__league=league, day__range=days)
    played = lines.exclude(result__session__source=GameSession.Source.IMPORTED)
    places = defaultdict(list)
    for rows in (seats, played.values_list("result", "day", "game", "player", "place")):
        for session, day, game, player, place in rows:
            places[session, day, game].append((player, place))
    return Counter((day, game, frozenset(each)) for (_, day, game), each in places.items())


def _table_of(signature: Signature) -> tuple[date, str, frozenset[int]]:
    day, game, places = signature
    return day, game, frozenset(player for player, _ in places)
