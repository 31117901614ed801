"""A league to look around in, whose sessions bots really play."""

import secrets
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from games.bots.simulation import Simulation
from games.history.records import store_record
from games.models import GameSession, Membership, Seat
from games.rules.record import Record
from games.tables import Setup
from leagues.actions.leagues import create_league, set_table_rules
from leagues.actions.nights import WEEK, schedule
from leagues.actions.seasons import turn_seasons
from leagues.ledger.outdating import open_results
from leagues.ledger.settling import settle
from leagues.ledger.spans import DAY
from leagues.models import League, Ledger, Result
from leagues.scoring.seating import split

NAMES = (
    "Ash",
    "Birch",
    "Cedar",
    "Elm",
    "Fir",
    "Hazel",
    "Larch",
    "Maple",
    "Oak",
    "Pine",
    "Rowan",
    "Yew",
)
LEVELS = ("steady", "casual", "casual")
NIGHTS_A_SEASON = 6
EVENING = time(20)
ORDERS_A_MOVE = 0.15
ABROASTA = Setup({"limit": 50})


def make_demo() -> tuple[League, Player, str]:
    """Returns the league, its owner and the owner's password. Nobody else can log in."""
    chance, password = Random(52), secrets.token_urlsafe(12)
    with transaction.atomic():
        players = [_account(name) for name in NAMES]
        league, nights = _league(players)
    players[0].set_password(password)
    players[0].save()
    levels = {player: LEVELS[n % len(LEVELS)] for n, player in enumerate(players)}
    for night in nights:
        present = chance.sample(players, chance.randint(9, len(players)))
        for hour, game in enumerate(["president", "abroasta"]):
            chance.shuffle(present)
            start = datetime.combine(night, EVENING, league.zone) + timedelta(hours=hour)
            for table in split(present, 4, 6):
                options = Setup.of_club(league.club, game).options
                played = Simulation(game, [levels[p] for p in table], options, chance).run()
                store_record(as_people(played, chance), table, start, league.club)
    open_results(league.club.sessions.all())
    settle(Result.objects.filter(session__club=league.club), Ledger.objects.filter(league=league))
    turn_seasons()
    return league, players[0], password


def _account(name: str) -> Player:
    username = f"demo-{name.lower()}"
    while Player.objects.filter(username__iexact=username).exists():
        username += secrets.token_hex(1)
    player = Player(username=username, display_name=f"{name} (demo)")
    player.set_unusable_password()
    player.save()
    return player


def _league(players: list[Player]) -> tuple[League, list[date]]:
    """One season is over, and the second has a few nights to go."""
    about = "Bots played these sessions, so that there is something to look at."
    league = create_league(players[0], "Demo League", is_public=True, about=about)
    league.is_demo = True
    league.save()
    league.demo_accounts.set(players)
    set_table_rules(league, "abroasta", ABROASTA)
    nights = [league.today() - DAY - n * WEEK for n in reversed(range(2 * NIGHTS_A_SEASON))]
    turn = nights[NIGHTS_A_SEASON]
    league.seasons.update(starts_on=nights[0], ends_on=turn - DAY)
    league.seasons.create(name="Season 2", starts_on=turn, ends_on=nights[-1] + 3 * WEEK)
    Membership.objects.bulk_create(Membership(club=league.club, player=p) for p in players[1:])
    league.club.memberships.update(joined_at=datetime.combine(nights[0], time(), league.zone))
    schedule(league, "president", nights[-1] + WEEK, EVENING, weekly=True)
    return league, nights


def as_people(record: Record, chance: Random) -> Record:
    """The bots' moves as the players' own, with the odd order from those who have the rank."""
    events: list[dict[str, Any]] = []
    for data, step in zip(record.events, record.steps(), strict=True):
        events.append({key: value for key, value in data.items() if key != "by"})
        if data["type"] == "play" and not step.ends_round and chance.random() < ORDERS_A_MOVE:
            targets = step.after.view(data["seat"]).outranked
            order = {"type": "drink", "seat": data["seat"], "at": data["at"]}
            events += [order | {"target": chance.choice(targets)}] if targets else []
    return replace(record, events=events)


def remove_demo() -> bool:
    """Also removes what visitors played in the league. Returns whether there was a demo."""
    leagues = list(League.objects.filter(is_demo=True))
    players = [player for league in leagues for player in league.demo_accounts.all()]
    others = Seat.objects.exclude(player=None).exclude(player__in=players).values("session")
    alone = Q(club=None, pk__in=Seat.objects.filter(player__in=players).values("session")) & ~Q(
        pk__in=others
    )
    sessions = GameSession.objects.filter(Q(club__league__in=leagues) | alone)
    for pk in list(sessions.values_list("pk", flat=True)):
        GameSession.objects.filter(pk=pk).delete()
    for league in leagues:
        league.club.delete()
    for player in players:
        _retire(player)
    return bool(leagues)


def _retire(player: Player) -> None:
    """One who sat with real people stays in their history, but is no longer an account."""
    if (
        not player.seats.exists()
        and not player.memberships.filter(role=Membership.Role.OWNER).exists()
    ):
        player.delete()
        return
    player.username, player.kind = f"deleted:{secrets.token_hex(8)}", Player.Kind.DELETED
    player.set_unusable_password()
    player.save()
