"""An organiser imports 200,000 rows while other programs keep every core busy."""

import asyncio
import os
import sqlite3
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from random import Random
from types import SimpleNamespace
from urllib.parse import urlencode

from tests.bench.load.driving import busy_programs
from tests.bench.players import Guest
from tests.forms import form_in

ROWS, QUICK_ROWS = 200_000, 10_000
MEMBERS, SEATS, SESSIONS_A_NIGHT = 50, 5, 20
GAMES = ("President", "Abroasta")
BETWEEN_NIGHTS = timedelta(days=3.5)

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data; boundary=edge"
AS_A_FILE = (
    b'--edge\r\nContent-Disposition: form-data; name="file"; filename="results.csv"\r\n\r\n'
    b"%s\r\n--edge--\r\n"
)
FOUNDING = """
from django.test import Client
from accounts.models import Player
from leagues.actions.leagues import create_league

owner, browser = Player.objects.create(username="importer"), Client()
browser.force_login(owner)
print(create_league(owner, "Old League").get_absolute_url(), browser.session.session_key)
"""
LEFT_TO_WRITE = "SELECT count(*) FROM leagues_import WHERE state = 'writing'"
LEFT_TO_SETTLE = """
SELECT EXISTS (SELECT 1 FROM leagues_result WHERE owed) OR EXISTS (
    SELECT 1 FROM leagues_ledger WHERE tallies_from IS NOT NULL OR standings_from IS NOT NULL
)
"""
SESSIONS_IN_THE_STANDINGS = """
SELECT sum(sessions) FROM leagues_standing AS standing
JOIN leagues_season AS season ON season.id = standing.season_id
WHERE game = '' AND season.league_id = (SELECT max(league_id) FROM leagues_import)
"""


def measure(venue):
    return asyncio.run(_measure(venue, QUICK_ROWS if venue.quick else ROWS))


async def _measure(venue, rows):
    async with venue.party() as party:
        server, database = party.server, party.server.data / "cardnight.sqlite3"
        founded = await asyncio.to_thread(server.run, "shell", "--no-imports", "-c", FOUNDING)
        steps = {
            "reading": (_upload_and_confirm, server.port, *founded.split(), rows),
            "writing": (_wait_for_none, database, LEFT_TO_WRITE),
            "settling": (_wait_for_none, database, LEFT_TO_SETTLE),
        }
        with busy_programs(os.sched_getaffinity(0)):
            quiet = await party.moves()
            idle = party.megabytes()
            busy, by_step = await party.moves_during(_take(steps, party, quiet))
        after = party.megabytes()
        assert _ask(database, SESSIONS_IN_THE_STANDINGS) == rows
    return busy.over(quiet) | {
        "rows": rows,
        "memory_ratio": round(after / idle, 2),
        "megabytes": {"idle": idle, "after": after},
        **by_step,
    }


async def _take(steps, party, quiet):
    figures = {}
    for name, call in steps.items():
        began = time.perf_counter()
        moves, more = await party.moves_during(party.crowd(*call))
        ratios = {key: value for key, value in moves.over(quiet).items() if key.endswith("ratio")}
        figures[name] = ratios | {"seconds": round(time.perf_counter() - began)} | (more or {})
        print(name, figures[name], file=sys.stderr, flush=True)
    return figures


def _spreadsheet(rows):
    chance, lines = Random(13), ["date,game,table,player,place"]
    today = datetime.now(UTC).date()
    for session in range(rows // SEATS):
        night, table = divmod(session, SESSIONS_A_NIGHT)
        day, game = today - (night + 1) * BETWEEN_NIGHTS, GAMES[table % len(GAMES)]
        players = enumerate(chance.sample(range(MEMBERS), SEATS), 1)
        lines += [f"{day},{game},{table},Member {who},{place}" for place, who in players]
    return "\n".join(lines).encode()


def _upload_and_confirm(port, league, cookie, rows):
    """Asks for the preview every second, as its page does, and times the slowest answer."""
    organiser = Guest(port, "")
    organiser.cookies["sessionid"] = cookie
    preview = _post(organiser, f"{league}imports/", AS_A_FILE % _spreadsheet(rows), MULTIPART)
    page, waits = "", []
    while 'name="confirm"' not in page:
        assert "notice error" not in page, page
        time.sleep(1)
        began = time.perf_counter()
        status, _, page = organiser.request(preview)
        waits.append(time.perf_counter() - began)
        assert status == 200
    shown = SimpleNamespace(text=page, client=None, request={"PATH_INFO": preview})
    fields = form_in(shown, f"Import {rows // SEATS:,} sessions").fields
    assert _post(organiser, preview, urlencode(fields), FORM) == f"{league}imports/"
    return {"slowest_preview_page_ms": round(1000 * max(waits))}


def _post(guest, path, body, kind):
    """Where it leads. A ``Guest`` sends no files, and would not wait this long."""
    headers = {
        "Cookie": guest.cookie_header,
        "X-CSRFToken": guest.cookies["csrftoken"],
        "Content-Type": kind,
    }
    with closing(HTTPConnection("127.0.0.1", guest.port, timeout=300)) as connection:
        connection.request("POST", path, body, headers)
        response = connection.getresponse()
        assert response.status == 302, response.read().decode()
        return response.getheader("Location")


def _wait_for_none(database, query):
    time.sleep(1)
    while _ask(database, query):
        time.sleep(1)


def _ask(database, query):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(query).fetchone()[0]
