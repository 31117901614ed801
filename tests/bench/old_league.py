"""A league of 50 with a long history, and a stopwatch on its pages."""

import time
from copy import copy
from datetime import timedelta
from functools import partial
from itertools import count
from random import Random

from django.core.cache import caches
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone
from tqdm import tqdm

from accounts.models import Player
from config.server.checkpoints import Checkpointer
from config.storage import collect_static_files
from games.bots.simulation import Simulation
from games.history.records import store_record
from games.history.tasks import count_round_stats
from games.models import GameSession, Membership, Placing, Round, RoundStats, Seat
from leagues import tasks
from leagues.actions.leagues import create_league
from leagues.actions.seasons import following
from leagues.demo import as_people
from leagues.ledger.rebuilding import rebuild
from leagues.models import League

MEMBERS, SEATS, SESSIONS_A_NIGHT = 50, 5, 20
BETWEEN_NIGHTS = timedelta(days=3.5)
RULES = {"president": {"rounds": 5}, "abroasta": {"limit": 60}}
chance = Random(8)


def build(sessions):
    """Returns how many seconds a rebuild of all the figures took."""
    call_command("migrate", verbosity=0)
    collect_static_files()
    Checkpointer(connection.settings_dict["NAME"]).start()
    players = [Player.objects.create(username=f"member{n}") for n in range(MEMBERS)]
    nights = [
        timezone.now() - (n + 1) * BETWEEN_NIGHTS for n in range(sessions // SESSIONS_A_NIGHT)
    ]
    league = create_league(players[0], "Old League", first_day=nights[-1].date())
    Membership.objects.bulk_create(Membership(club=league.club, player=p) for p in players[1:])
    league.club.memberships.update(joined_at=nights[-1] - BETWEEN_NIGHTS)
    _lay_out_seasons(league, nights[-1].date())

    originals = [_play(league, game, nights[-1]) for game in [*RULES] * (SESSIONS_A_NIGHT // 2)]
    for session in originals:
        count_round_stats(session.pk)
    placings = {
        s: list(Placing.objects.filter(round__session=s).select_related()) for s in originals
    }
    for night in reversed(nights[:-1]):
        _repeat(placings, players, night)
    started = time.perf_counter()
    rebuild(partial(tqdm, disable=None, leave=False))
    return time.perf_counter() - started


def _lay_out_seasons(league, first_day):
    """Quarters, counted back so that the current season is nearly over at every size."""
    quarter, last_day = timedelta(weeks=13), league.today() + timedelta(days=2)
    starts_on = last_day - quarter * ((last_day - first_day) // quarter + 1) + timedelta(days=1)
    league.seasons.update(starts_on=starts_on, ends_on=starts_on + quarter - timedelta(days=1))
    season = league.seasons.get()
    while season.ends_on < last_day:
        league.seasons.update(closed=True)
        season = following(season)
        season.ends_on = season.starts_on + quarter - timedelta(days=1)
        season.save()


def _play(league, game, at):
    players = chance.sample(list(Player.objects.order_by("pk")), SEATS)
    record = Simulation(game, ["casual"] * SEATS, RULES[game], chance).run()
    return store_record(as_people(record, chance), players, at, league.club)


def _like(row, **changes):
    new = copy(row)
    new.pk, new._state.adding = None, True
    for name, value in changes.items():
        setattr(new, name, value)
    return new


@transaction.atomic
def _repeat(originals, players, night):
    """The first night's sessions again, with other people: all but the moves themselves."""
    rows = {model: [] for model in (GameSession, Seat, Round, Placing, RoundStats)}
    for minute, (original, placings) in zip(count(), originals.items(), strict=False):
        at = night + timedelta(minutes=minute)
        session = _like(original, created_at=at, started_at=at, ended_at=at)
        sitting = enumerate(chance.sample(players, SEATS))
        seats = [Seat(session=session, number=number, player=who) for number, who in sitting]
        numbers = {placing.round.number for placing in placings}
        rounds = {n: Round(session=session, number=n, finished_at=at) for n in sorted(numbers)}
        rows[GameSession].append(session)
        rows[Seat] += seats
        rows[Round] += rounds.values()
        for old in placings:
            stats = old.stats
            new = _like(old, round=rounds[old.round.number], seat=seats[old.seat.number])
            rows[Placing].append(new)
            rows[RoundStats].append(_like(stats, placing=new))
    for model, made in rows.items():
        model.objects.bulk_create(made)


def time_everything():
    """One more session of President, and then each dashboard as the owner sees it. In ms."""
    league, owner = League.objects.get(), Player.objects.get(username="member0")
    session = _play(league, "president", timezone.now())
    times = {"update": _milliseconds(tasks.settle_session, session.pk)}
    assert session.result.counts
    assert not League.objects.get().ledger.is_behind

    client = Client(SERVER_NAME="localhost")
    client.force_login(owner)
    # A new client loads the middleware on its first request, as a server does once at its start.
    _fetch(client, "/healthz")
    for name, path in _pages(league, owner, session).items():
        # As its first reader has it. Anyone after them is given the same drawing.
        caches["drawings"].clear()
        times[name] = _milliseconds(_fetch, client, path)
    return times


def _pages(league, owner, session):
    first, today = league.results.earliest("day").day, league.today()
    middle = f"since={first + (today - first) / 4}&until={today - (today - first) / 4}"
    filters = {"": "", ", all time": "season=all", ", dates, a game": f"{middle}&game=president"}
    home = league.get_absolute_url()
    paths = {
        name: f"{home}{name}/"
        for name in ("standings", "hierarchy", "rivals", "records", "results")
    }
    paths["player"] = f"/players/{owner.pk}/"
    paths["sessions"] = f"/players/{owner.pk}/sessions/"
    return {
        "front": "/",
        "league": home,
        "session": f"/sessions/{session.pk}/",
        "replay": f"/sessions/{session.pk}/rounds/5/",
        **{
            n + label: f"{path}?{query}"
            for n, path in paths.items()
            for label, query in filters.items()
        },
    }


def _fetch(client, path):
    assert client.get(path).status_code == 200, path


def _milliseconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - started)
