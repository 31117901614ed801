"""What the release stored opens whole, and its evening goes on.

These tests go in only by commands, pages and sockets, so that no refactoring need touch them.
"""

import asyncio
import csv
import io
import json
import re
from zipfile import ZipFile

import pytest

from tests.release.evening import (
    EVENING,
    FIXTURES,
    LEAGUE,
    LINKS,
    MEMBERS,
    TABLES,
    server_on,
    unpack,
)
from tests.release.visitors import PATIENCE, Visitor, at_table
from tests.services import PostgreSQL

SOCKET_COMMANDS = (
    *("move", "sit", "leave", "return", "start", "pause", "resume", "hurry", "hint", "skip"),
    *("end", "withdraw", "shout", "acknowledge", "add_bot", "remove", "hand_back", "say", "react"),
)
WORKED_OUT = {
    f"leagues_{name}" for name in ("ledger", "result", "line", "tally", "standing", "feat")
}
"""Tables of figures, which an upgrade may work out afresh. The downloads vouch for them."""


@pytest.fixture(scope="module")
def static_files(tmp_path_factory):
    return tmp_path_factory.mktemp("static")


@pytest.fixture
def data(tmp_path, static_files):
    """Collecting the static files takes seconds, so the data folders share them."""
    (tmp_path / "static").symlink_to(static_files)
    return tmp_path


async def test_the_data_folder_opens_whole_and_plays_on(data):
    await go_on_with_the_evening(server_on(unpack(data)))


async def test_the_backup_opens_whole_and_plays_on(data):
    server = server_on(data)
    server.run("restore", str(FIXTURES / "backup.zip"))
    await go_on_with_the_evening(server)


async def test_the_backup_opens_whole_and_plays_on_in_postgresql(data):
    with PostgreSQL() as postgresql:
        server = server_on(data, DATABASE_URL=postgresql.new_database())
        server.run("restore", str(FIXTURES / "backup.zip"))
        await go_on_with_the_evening(server)


def test_downloaded_records_replay_to_the_same_results(data):
    records = [str(FIXTURES / f"{name}.json") for name in EVENING["sessions"]]
    verdicts = server_on(data).run("replay", "--json", *records).splitlines()
    as_released = (FIXTURES / "verdicts.jsonl").read_text().splitlines()
    for now, then in zip(verdicts, as_released, strict=True):
        assert_holds(json.loads(now), json.loads(then))


async def go_on_with_the_evening(server):
    with server:
        people = {name: Visitor(server.port, jar) for name, jar in EVENING["cookies"].items()}
        members = [people[name] for name in MEMBERS]
        check_rows(server)
        await check_downloads(people["Ann"])
        server.run("rebuild")
        await check_downloads(people["Ann"])
        check_pages(people, Visitor(server.port))
        await check_tables(members)
        await check_socket_commands(people["Ann"])
        await play_on(members)
        await use_the_links(people["Ann"], Visitor(server.port))
    assert "Traceback" not in server.log.read_text()


def assert_holds(now, then):
    """Everything is as it was, though a mapping may have gained keys."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for each_now, each_then in zip(now, then, strict=True):
            assert_holds(each_now, each_then)
    else:
        assert now == then


def rows_in(backup):
    """Each row as a dict, under its table and its primary key."""
    with ZipFile(backup) as archive:
        return {
            (table, row[0]): dict(zip(about["columns"], row, strict=True))
            for table, about in json.loads(archive.read("manifest.json"))["tables"].items()
            for row in map(json.loads, archive.read(f"{table}.jsonl").splitlines())
            if table not in WORKED_OUT
        }


def check_rows(server):
    server.run("backup", str(server.data / "now.zip"))
    now, then = rows_in(server.data / "now.zip"), rows_in(FIXTURES / "backup.zip")
    assert then.keys() - now.keys() == set()
    for key, row in then.items():
        assert {column: now[key][column] for column in row} == row, key


def cells(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


async def wait_for_the_standings(ann):
    async with asyncio.timeout(PATIENCE):
        while "being brought up to date" in ann.read(f"{LEAGUE}standings/"):
            await asyncio.sleep(0.1)


async def check_downloads(ann):
    await wait_for_the_standings(ann)
    for name, path in EVENING["downloads"].items():
        now, then = cells(ann.read(path)), cells((FIXTURES / name).read_text("utf-8"))
        assert list(now[0])[: len(then[0])] == list(then[0]), "New columns go on the right."
        assert_holds(now, then)
    for name, session in EVENING["sessions"].items():
        record = json.loads((FIXTURES / f"{name}.json").read_text())
        assert_holds(json.loads(ann.read(f"{session}record.json")), record)


def check_pages(people, stranger):
    ann, bob = people["Ann"], people["Bob"]
    assert "Honours" in bob.read(LEAGUE)
    assert 'class="four-colours"' in bob.read("/")
    assert "Bring crisps" in bob.read(LINKS["night"])
    assert "Uncle Joe" in bob.read(LINKS["open sheet"])
    assert "Dan" in bob.read(LINKS["ended sheet"])
    assert "history.csv" in ann.read(f"{LEAGUE}imports/")
    assert "DTSTART:20260320T200000Z" in stranger.read(LINKS["calendar"])
    assert stranger.ask("GET", LEAGUE).status != 200
    for dashboard in ("hierarchy", "rivals", "records"):
        assert "Cat" in bob.read(f"{LEAGUE}{dashboard}/?season=all")
    for session in EVENING["sessions"].values():
        last = max(map(int, re.findall(rf"{session}rounds/(\d+)/", ann.read(f"{session}?page=99"))))
        assert "Cat" in ann.read(f"{session}rounds/{last}/?move=999")
    assert "Fay" in people["Fay"].read(EVENING["sessions"]["newcomer"])
    stranger.submit("/accounts/login/", {"login": "ann", "password": EVENING["password"]})
    assert "Kitchen Table" in stranger.read(f"{LEAGUE}settings/")


async def check_tables(members):
    for name, then in TABLES.items():
        async with at_table(then["path"], members) as table:
            assert [screen.hand for screen in table.screens] == then["hands"], name
            assert set(then["regions"].split()) - table.regions() == set(), name


async def check_socket_commands(visitor):
    """A big screen is refused every command alike, but is told if there is no such command."""
    await visitor.connect(f"{TABLES['waiting']['path'].split('/')[2]}/screen")
    for command in (*SOCKET_COMMANDS, "juggle"):
        await visitor.send(do=command)
    refusals = []
    async with asyncio.timeout(PATIENCE), visitor.socket:
        async for signals in visitor.frames():
            refusals += [signal["text"] for signal in signals if signal["name"] == "refused"]
            if len(refusals) > len(SOCKET_COMMANDS):
                break
    *known, unknown = refusals
    assert len(set(known)) == 1
    assert unknown not in known


async def play_on(members):
    async with at_table(TABLES["president"]["path"], members) as table:
        await table.play_out()
    async with at_table(TABLES["abroasta"]["path"], members) as table:
        await table.play_until(lambda: table.screens[0].text("result"))
    ann = members[0]
    session = re.search(r"/sessions/(\d+)/", ann.read(f"{TABLES['president']['path']}afterwards/"))
    await ann.wait_for(f"{LEAGUE}results.csv", f"President,{session[1]},Dan")
    ann.submit(f"{LINKS['open sheet']}rounds/", {"number": 2, "order": "0 1 2 3 4"})
    assert "Uncle Joe" in ann.read(f"{LINKS['open sheet']}rounds/2/")


async def use_the_links(ann, newcomer):
    ann.submit(LINKS["upload"], {"confirm": ""})
    await ann.wait_for(f"{LEAGUE}results.csv", "2026-02-06")
    await wait_for_the_standings(ann)
    results = cells(ann.read(f"{LEAGUE}results.csv"))
    imported = [row["player"] for row in results if row["date"] == "2026-02-06"]
    assert imported == ["Dan", "Cat", "Bob", "Ann"]
    assert newcomer.submit(LINKS["invitation"], {"name": "Gus"}) == LEAGUE
    assert "Dvořák" in newcomer.read(LINKS["claim"])
    newcomer.submit(LINKS["claim"])
    await ann.wait_for(f"{LEAGUE}standings.csv?season=all", ",Gus,")
