"""What importing a file would do to a league. Making a plan writes nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from games.rules.messages import Message
from leagues.importing.known import KnownSession, known_sessions, pair_up
from leagues.importing.matching import NEW_MEMBER, NameMatch, People, match_names
from leagues.importing.placings import MOST_PROBLEMS
from leagues.importing.ranking import FileSession
from leagues.importing.reader import Reading
from leagues.importing.rows import Problem, excerpt, in_thousands
from leagues.importing.seasons import propose_seasons
from leagues.models import ImportedSession, League, Result, Season
from leagues.models.seasons import season_on

MOST_NEW_MEMBERS = 2000
EVERY_CORRECTION = "all"

Signature = tuple[date, str, frozenset[tuple[int, int | None]]]
"""A day, a game, and each player's place."""


class Answer(StrEnum):
    REPLACE = "replace"
    ADD = "add"


class Correction(NamedTuple):
    """A fresh session that may be an imported one put right, since the file lacks that one."""

    session: FileSession
    earlier: KnownSession
    answer: Answer | None


@dataclass(frozen=True)
class ImportPlan:
    people: People
    reading: Reading
    matches: list[NameMatch]
    fresh: list[FileSession]
    """The sessions that the league does not have yet."""
    repeated: list[KnownSession]
    """Those that it has."""
    corrections: list[Correction]
    lookalikes: list[FileSession]
    """Fresh ones that resemble a session played or scored on the site, which no file replaces."""
    new_seasons: list[Season]
    history: list[tuple[int, str]]
    """The league's imports when the plan was made. Another one makes it stale."""

    @property
    def league(self) -> League:
        return self.people.league

    @property
    def already_there(self) -> int:
        return len(self.repeated)

    @property
    def unanswered(self) -> list[Correction]:
        return [each for each in self.corrections if each.answer is None]

    @property
    def replacements(self) -> list[Correction]:
        return [each for each in self.corrections if each.answer is Answer.REPLACE]

    @property
    def additions(self) -> list[FileSession]:
        replacing = {id(each.session) for each in self.replacements}
        return [session for session in self.fresh if id(session) not in replacing]

    @cached_property
    def dropped(self) -> list[ImportedSession]:
        """What earlier versions of this file had and it lacks, such as a night that it redates."""
        sources = {each.source for each in self.repeated if each.source}
        met = {each.pk for each in self.repeated} | {each.earlier.pk for each in self.corrections}
        earlier = ImportedSession.objects.filter(source__in=sources).order_by("day")
        counting = earlier.exclude(session__result__state=Result.State.VOID)
        return [each for each in counting if each.pk not in met]

    @cached_property
    def newcomers(self) -> list[NameMatch]:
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
            cause = Message.plural(
                "One file can add at most {most} new member.",
                "One file can add at most {most} new members.",
                MOST_NEW_MEMBERS,
                most=in_thousands(MOST_NEW_MEMBERS),
            )
            yield Problem(cause)
        matches = {match.name: match for match in self.matches}
        told: set[object] = set()
        for session in self.reading.sessions:
            seated: dict[object, str] = {}
            for name in session.places:
                match = matches[name]
                other = seated.setdefault(match.player or name, name)
                if match.in_doubt and name not in told:
                    told.add(name)
                    cause = Message("Several members are called “{name}”.", name=excerpt(name))
                    yield Problem(cause, session.row)
                elif other != name and match.player not in told:
                    told.add(match.player)
                    cause = Message(
                        "“{one}” and “{other}” both played, so they cannot be one member.",
                        one=excerpt(other),
                        other=excerpt(name),
                    )
                    yield Problem(cause, session.row)


def make_plan(
    league: League,
    reading: Reading,
    chosen: Mapping[str, int] | None = None,
    answers: Mapping[str, str] | None = None,
) -> ImportPlan:
    """``answers`` go by the number of the earlier session, or else by ``EVERY_CORRECTION``."""
    history, people = import_history(league), People(league)
    matches = match_names(people, reading.names, chosen or {})
    players = {match.name: match.player.pk if match.player else NEW_MEMBER for match in matches}
    known = known_sessions(people, reading.sessions[0].date, reading.sessions[-1].date)
    fresh, repeated = _sort_out(reading.sessions, known, players)
    met = {each.pk for each in repeated}
    missing = [each for each in known if each.pk not in met and not each.void]
    imported = pair_up(fresh, (each for each in missing if each.source), players)
    played = pair_up(fresh, (each for each in missing if not each.source), players)
    corrections = [
        Correction(fresh[index], earlier, _answer_for(earlier, answers or {}))
        for index, earlier in imported.items()
    ]
    alike = [fresh[index] for index in played if index not in imported]
    seasons = propose_seasons(league, fresh)
    return ImportPlan(
        people, reading, matches, fresh, repeated, corrections, alike, seasons, history
    )


def import_history(league: League) -> list[tuple[int, str]]:
    return list(league.imports.order_by("pk").values_list("pk", "state"))


def _sort_out(
    sessions: Sequence[FileSession], known: Iterable[KnownSession], players: Mapping[str, int]
) -> tuple[list[FileSession], list[KnownSession]]:
    """One for one, because the same people can finish in the same order twice in a night."""
    unmet: dict[Signature, list[KnownSession]] = defaultdict(list)
    for each in known:
        seats = frozenset((seat.player, seat.place) for seat in each.places)
        unmet[each.date, each.game, seats].append(each)
    fresh, repeated = [], []
    for session in sessions:
        seats = frozenset((players[name], place) for name, place in session.places.items())
        if same := unmet.get((session.date, session.game, seats)):
            repeated.append(same.pop())
        else:
            fresh.append(session)
    return fresh, repeated


def _answer_for(earlier: KnownSession, answers: Mapping[str, str]) -> Answer | None:
    answer = answers.get(str(earlier.pk)) or answers.get(EVERY_CORRECTION)
    return Answer(answer) if answer else None
