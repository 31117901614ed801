"""How far a season's final has got, and who is to play it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from django.db import transaction

from accounts.models import Player
from games.models import GameSession
from games.registry import SPECS
from games.rules.errors import Refused
from games.rules.messages import Message
from games.tables import Setup
from leagues.ledger.finals import Attempt, Outcome, deciding_attempt
from leagues.ledger.outdating import refile, retally
from leagues.models import GameNight, Season, Standing
from leagues.models.finals import Final, Finalist, FinalSession
from leagues.scoring.finals import qualifying

TIME_TO_REPLAY = timedelta(days=7)
"""So long after a final that decided nothing, the standings decide."""


def final_of(night: GameNight) -> Final | None:
    return Final.objects.select_related("season__league", "night").filter(night=night).first()


def season_with_final(session: GameSession) -> Season | None:
    """The season as whose final it was played."""
    return Season.objects.filter(final__sessions__session=session).first()


def final_in(season: Season) -> Final | None:
    """A season with no qualification line has none, which takes no query to say."""
    if not season.qualifiers:
        return None
    return Final.objects.select_related("season__league", "night").filter(season=season).first()


@dataclass(frozen=True)
class Progress:
    final: Final
    attempt: Attempt | None

    @property
    def outcome(self) -> Outcome | None:
        return self.attempt.outcome if self.attempt else None

    @property
    def is_unplayed(self) -> bool:
        """No session has decided it, and none is about to."""
        return self.outcome is None or self.outcome.is_failure

    @property
    def awaits_table(self) -> bool:
        return self.is_unplayed and not self.final.waived

    @property
    def may_plan_again(self) -> bool:
        """On another night: its own is over or cancelled, or has come to nothing."""
        night = self.final.night
        return self.is_unplayed and (night.is_over or (night.is_on and self.attempt is not None))

    @property
    def last_day_to_play(self) -> date:
        return self.final.night.day + TIME_TO_REPLAY

    @property
    def has_lapsed(self) -> bool:
        return self.is_unplayed and self.final.season.league.today() > self.last_day_to_play

    @property
    def is_pending(self) -> bool:
        """Whether the season must stay open for it."""
        return not (self.final.waived or self.outcome == Outcome.WON or self.has_lapsed)


def progress_of(final: Final) -> Progress:
    return Progress(final, deciding_attempt(final.season))


def objection_to(season: Season, qualifiers: int, game: str, day: date) -> Message | None:
    """Why such a final could not be played."""
    rules = SPECS[game].rules
    if day < season.starts_on:
        return Message("The final cannot be before {season} starts.", season=season.title)
    if not rules.fewest <= qualifiers <= rules.most:
        return Message(
            "A final of {game} needs {fewest} to {most} players above the qualification line.",
            game=rules.name,
            fewest=rules.fewest,
            most=rules.most,
        )
    try:
        rules.start(qualifiers, Setup.of_club(season.league.club, game).options)
    except Refused:
        return Message(
            "The league’s rules for {game} cannot seat a final of {places}.",
            game=rules.name,
            places=qualifiers,
        )
    return None


def check_plan(night: GameNight) -> None:
    """Refuses a change, not yet saved, that would make a final's night unplayable."""
    if (final := final_of(night)) and final.season.qualifiers:
        season = final.season
        if objection := objection_to(season, final.season.qualifiers, night.game, night.day):
            raise Refused(objection)


def contenders(season: Season) -> list[Standing]:
    """The ranked rows of the combined standings, in the order in which seats are offered.

    Within a shared rank, that is fewer sessions first, and then longer membership.
    """
    memberships = season.league.club.memberships.filter(player__is_active=True)
    joined = dict(memberships.values_list("player", "joined_at"))
    rows = season.standings.filter(game="", rank__isnull=False).select_related("player")
    members = (row for row in rows if row.player_id in joined)
    return sorted(members, key=lambda row: (row.rank, row.sessions, joined[row.player_id]))


def chosen_from(final: Final, rows: Collection[Standing]) -> list[Standing]:
    """Those of these ``contenders`` who would play."""
    ranked = [(row, row.rank or 0) for row in rows]
    game, places = final.night.game, final.season.qualifiers
    setup = Setup.of_club(final.season.league.club, game)
    seats = setup.most_from(game, places or SPECS[game].rules.fewest)
    return qualifying(ranked, places or seats, seats)


def line_up(final: Final, present_ids: Collection[int]) -> list[Player]:
    """The highest ranked of the members present, so that a reserve steps in for an absentee.

    Nobody, once the final has a table or a winner. There may be too few for the game.
    """
    if not progress_of(final).awaits_table:
        return []
    present = [row for row in contenders(final.season) if row.player_id in present_ids]
    return [row.player for row in chosen_from(final, present)]


@transaction.atomic
def seated(final: Final, session: GameSession) -> None:
    """Makes this session the final. Its finalists are the highest ranked of those now in it."""
    played, is_new = FinalSession.objects.get_or_create(session=session, defaults={"final": final})
    if not is_new:
        return
    sitting = set(session.seats.values_list("player", flat=True))
    rows = chosen_from(final, [row for row in contenders(final.season) if row.player_id in sitting])
    Finalist.objects.bulk_create(
        Finalist(played=played, player=row.player, seed=row.rank or 0) for row in rows
    )
    refile(GameSession.objects.filter(pk=session.pk))
    retally(final.season.league, final.season.ends_on)
