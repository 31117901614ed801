"""The pages that ``growth`` compares, at each size, and a stopwatch on them."""

import time
from collections import defaultdict
from datetime import timedelta
from random import Random
from statistics import median

from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import Player
from games.history.tasks import count_round_stats
from games.views.sessions import ROUNDS_A_PAGE
from leagues.tasks import catch_up, settle_session
from tests.games.history.long_sessions import lengthen
from tests.leagues.evenings import MONDAY, found, played, simulated

REPEATS = 9
SEATS = 5


def time_previews(sizes):
    """Files of a few members, of as many as a page lists, and of near spellings of those."""
    pages = defaultdict(dict)
    for size in sizes:
        owner, *members = _people(size)
        league, client = found(owner, *members, name=f"League of {size}"), _client(owner)
        names = [f"Member {number}" for number in range(100)]
        files = {"5 names": names[:SEATS], "100 names": names}
        files["100 misspelt names"] = [f"{name}x" for name in names]
        for case, named in files.items():
            rows = [
                f"2025-03-06,President,{number // SEATS},{name},{number % SEATS + 1}"
                for number, name in enumerate(named)
            ]
            content = "\n".join(["date,game,table,player,place", *rows]).encode()
            sent = {"file": SimpleUploadedFile("results.csv", content)}
            address = client.post(f"{league.get_absolute_url()}imports/", sent).url
            assert "Who is who?" in client.get(address).text
            pages[case][size] = client, address
    return _time(pages, _time_a_view)


def time_standings(sizes):
    """Every member plays on each of six nights."""
    pages, chance = defaultdict(dict), Random(5)
    cases = {"a season": "", "a season of one game": "game=president", "all time": "season=all"}
    for size in sizes:
        members = _people(size)
        league, client = found(*members, name=f"League of {size}"), _client(members[0])
        for week in range(6):
            chance.shuffle(members)
            for first in range(0, size, SEATS):
                at = MONDAY + timedelta(weeks=week)
                played(league, members[first : first + SEATS], at=at, settle=False)
        catch_up()
        for case, query in cases.items():
            address = f"{league.get_absolute_url()}standings/?{query}"
            assert client.get(address).text.count("<tr data-player=") == 50
            pages[case][size] = client, address
    return _time(pages, _time_two_views)


def time_sessions(sizes):
    """A late page of each game, in a league. Its chart starts from all the rounds before it."""
    players, pages = _people(SEATS), defaultdict(dict)
    league, client = found(*players), _client(players[0])
    for game in ("president", "abroasta"):
        for size in sizes:
            session = simulated(league, game, players, settle=False)
            count_round_stats(session.pk)
            settle_session(session.pk)
            lengthen(session, size)
            address = f"/sessions/{session.pk}/?page={size // ROUNDS_A_PAGE - 1}"
            assert client.get(address).text.count('class="round"') == ROUNDS_A_PAGE
            pages[game][size] = client, address
    return _time(pages, _time_two_views)


def _people(count):
    return Player.objects.bulk_create(
        Player(username=f"member{number}of{count}", display_name=f"Member {number}")
        for number in range(count)
    )


def _client(player):
    client = Client(SERVER_NAME="localhost")
    client.force_login(player)
    return client


def _time(pages, measure):
    """For each case and size, the median of each figure."""
    samples = defaultdict(list)
    for _ in range(REPEATS):
        for case, by_size in pages.items():
            for size, page in by_size.items():
                samples[case, size].append(measure(*page))
    medians = defaultdict(dict)
    for (case, size), taken in samples.items():
        medians[case][size] = {name: median(each[name] for each in taken) for name in taken[0]}
    return dict(medians)


def _time_a_view(client, address):
    started = time.perf_counter()
    page = client.get(address)
    assert page.status_code == 200, address
    return {"ms": 1000 * (time.perf_counter() - started), "bytes": len(page.content)}


def _time_two_views(client, address):
    for cache in caches.all():
        cache.clear()
    return {"first_ms": _time_a_view(client, address)["ms"], **_time_a_view(client, address)}
