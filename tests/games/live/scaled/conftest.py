"""Two real servers on one PostgreSQL and one Redis."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import polib
import psycopg
import pytest

from tests.bench.players import seat_table
from tests.bench.regulars import Regular
from tests.server import Server
from tests.services import PostgreSQL, Redis

SETTINGS = """
from config.settings import *

LANGUAGES += [("de", "Deutsch")]
LOCALE_PATHS = [{folder!r}]
"""


def with_some_german(folder):
    """The environment of a server that can say one refusal in German."""
    (folder / "with_german.py").write_text(SETTINGS.format(folder=str(folder)))
    (messages := folder / "de" / "LC_MESSAGES").mkdir(parents=True)
    catalogue = polib.POFile()
    catalogue.append(polib.POEntry(msgid="Only the host can do that.", msgstr="Nur der Gastgeber."))
    catalogue.save_as_mofile(messages / "django.mo")
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    return {"DJANGO_SETTINGS_MODULE": "with_german", "PYTHONPATH": path}


@dataclass
class Cluster:
    postgresql: PostgreSQL
    redis: Redis
    database: str
    servers: list

    def ask(self, query, *values):
        with psycopg.connect(self.database) as connection:
            return connection.execute(query, values).fetchall()


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with ExitStack() as running:
        postgresql, redis = (running.enter_context(each()) for each in (PostgreSQL, Redis))
        shared = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
        shared |= with_some_german(tmp_path_factory.mktemp("settings"))
        data = tmp_path_factory.mktemp("cluster")
        servers = [Server(data, CARDNIGHT_PACE="0.05", **shared) for _ in range(2)]
        # Both at once, on an empty database, as a first ``compose up`` starts them.
        with ThreadPoolExecutor() as pool:
            list(pool.map(running.enter_context, servers))
        yield Cluster(postgresql, redis, shared["DATABASE_URL"], servers)


class Game:
    """President for four. The first server runs it, and only the host is connected there."""

    def __init__(self, cluster, code, players):
        self.cluster, self.code, self.players = cluster, code, players

    def events(self):
        query = """SELECT data FROM games_event JOIN games_gamesession s ON s.id = session_id
                   WHERE code = %s ORDER BY number"""
        return [data for (data,) in self.cluster.ask(query, self.code)]

    def lease(self):
        query = """SELECT l.id, holder FROM games_lease l
                   JOIN games_gamesession s ON s.id = session_id WHERE code = %s"""
        return self.cluster.ask(query, self.code)[0]

    async def agree(self, moment=None):
        """Waits until all are connected, and see one state of the game other than this one."""
        first = self.players[0]
        await first.until(lambda: first.is_live and first.screen.moment not in ("", moment))
        for each in self.players:
            await each.until(lambda p=each: p.is_live and p.screen.moment == first.screen.moment)

    def next_turn(self):
        return next((p, move) for p in self.players if (move := p.screen.next_move()))

    async def play(self, turns):
        for _ in range(turns):
            await self.agree()
            player, move = self.next_turn()
            await player.send(**move)
            await self.agree(move["moment"])


@pytest.fixture
async def game(cluster):
    first, second = cluster.servers
    code, guests = await seat_table(first.port, "president", 4)
    ports = [[first.port], [second.port], [second.port], [second.port]]
    players = [Regular(guest, code, port) for guest, port in zip(guests, ports, strict=True)]
    for player in players:
        await player.until(lambda p=player: p.is_live)
    await players[0].send(do="start")
    for player in players:
        await player.until(lambda p=player: p.screen.hand)
    yield Game(cluster, code, players)
    for player in players:
        await player.leave()
