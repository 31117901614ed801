"""Two entries in a league for the same person."""

from django.db import transaction

from accounts.merging import merge_players
from accounts.models import Player
from games.models import GameSession, Membership
from leagues.actions.errors import NotAllowed
from leagues.actions.members import leave, outranks
from leagues.importing.merging import hand_over_imported_names
from leagues.ledger.owed import refile
from leagues.models import Import, League


def merge_members(league: League, by: Membership, extra: Membership, kept: Membership) -> None:
    if extra.player.kind != Player.Kind.NAME_ONLY and kept.player.kind == Player.Kind.NAME_ONLY:
        raise NotAllowed(f"Keep {extra.player.name} instead: nobody can log in as the other entry.")
    if not outranks(by, extra):
        raise NotAllowed(f"You cannot remove {extra.player.name}’s entry.")
    check_one_person(league, extra.player, kept.player)
    if extra.player.kind == Player.Kind.NAME_ONLY:
        merge_players(extra.player, kept.player)
    else:
        _merge_within(league, extra, kept)


def check_one_person(league: League, one: Player, other: Player) -> None:
    if one == other:
        raise NotAllowed("Choose two different entries.")
    if league.imports.filter(state__in=Import.BUSY).exists():
        raise NotAllowed("An import is still being worked on. Try again when it is done.")
    together = league.club.sessions.filter(seats__player=one).filter(seats__player=other)
    if session := together.first():
        day = league.day_of(session.started_at or session.created_at)
        raise NotAllowed(
            f"{one.name} and {other.name} sat at the same table on {day.day} {day:%B %Y}, "
            "so they cannot be one person."
        )


@transaction.atomic
def _merge_within(league: League, extra: Membership, kept: Membership) -> None:
    """A guest or account has results elsewhere too, which are not these organisers' to move."""
    seats = extra.player.seats.filter(session__club=league.club)
    if seats.filter(session__source=GameSession.Source.LIVE, session__ended_at=None).exists():
        raise NotAllowed(f"{extra.player.name} has a seat at an open table. Wait until it ends.")
    refile(GameSession.objects.filter(pk__in=seats.values("session")))
    seats.update(player=kept.player)
    hand_over_imported_names(extra.player, kept.player, league=league)
    leave(league, extra)
    # Their time as a member goes with the results, or the earlier of those would stop counting.
    league.departures.filter(player=extra.player).update(player=kept.player)
