"""Sessions for tests, and the figures that they lead to."""

from datetime import UTC, datetime, timedelta
from random import Random

from games.bots.simulation import Simulation
from games.history.records import store_record
from games.models import GameSession, Membership, Placing, Round, Seat
from games.rules.president.titles import title_for
from leagues import tasks
from leagues.actions.leagues import create_league
from leagues.models import Feat, Line, Result, Standing, Tally

MONDAY = datetime(2025, 3, 3, 19, tzinfo=UTC)


def found(owner, *members, name="Kitchen Table", **options):
    """A league that has had these members, and a season, since the start of March 2025."""
    league = create_league(owner, name, first_day=MONDAY.date().replace(day=1), **options)
    Membership.objects.bulk_create(Membership(club=league.club, player=each) for each in members)
    league.club.memberships.update(joined_at=MONDAY - timedelta(days=2))
    return league


def played(league, *orders, at=MONDAY, status="finished", settle=True, **columns):
    """A session of President with these finishing orders. A text is a bot's name."""
    session = GameSession.objects.create(
        game="president",
        club=league and league.club,
        status=status,
        started_at=at,
        ended_at=at + timedelta(minutes=30),
        **columns,
    )
    seats = {}
    for number, who in enumerate(dict.fromkeys(who for order in orders for who in order)):
        sitter = {"bot": "casual", "bot_name": who} if isinstance(who, str) else {"player": who}
        seats[who] = Seat.objects.create(session=session, number=number, **sitter)
    for number, order in enumerate(orders, 1):
        finished = Round.objects.create(session=session, number=number, finished_at=at)
        Placing.objects.bulk_create(
            Placing(round=finished, seat=seats[who], place=n, title=title_for(n, len(order)))
            for n, who in enumerate(order, 1)
        )
    if settle:
        tasks.settle_session(session.pk)
    return session


def simulated(league, game, players, *, at=MONDAY, seed=1, settle=True):
    """A short session with all its moves, made as if by these people."""
    options = {"rounds": 3} if game == "president" else {"limit": 30}
    record = Simulation(game, ["casual"] * len(players), options, Random(seed)).run()
    for event in record.events:
        del event["by"]
    session = store_record(record, players, at, league and league.club)
    if settle:
        tasks.settle_session(session.pk)
    return session


def table(league, game="", season=0):
    """A season's stored standings, as (rank, name, points)."""
    rows = league.seasons.all()[season].standings.filter(game=game)
    return [(row.rank, row.player.name, row.points) for row in rows]


def all_figures():
    """Every derived row, without the keys that differ from one computation to the next."""
    return {
        model.__name__: sorted(
            repr({name: value for name, value in row.items() if name not in ("id", "revision")})
            for row in model.objects.values()
        )
        for model in (Result, Line, Feat, Tally, Standing)
    }
