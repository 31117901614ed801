"""An open page's socket, through the whole ASGI application."""

import asyncio

import pytest
from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator

from config.asgi import application
from games import subjects
from games.freshness import watcher as watching
from games.freshness.subjects import SUBJECTS, Version
from games.freshness.watcher import watcher
from games.models import GameSession

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def tables():
    return [GameSession.objects.create(game="president") for _ in range(2)]


@pytest.fixture
async def open_page(monkeypatch):
    """The watcher looks only when a test says so."""
    monkeypatch.setattr(watching, "SECONDS_BETWEEN_LOOKS", 3600)
    pages = []

    async def open_page(*tokens, origin=b"http://localhost"):
        headers = [(b"host", b"localhost"), (b"origin", origin)]
        page = WebsocketCommunicator(application, "/ws/pages/", headers)
        if not (await page.connect(30))[0]:
            return None
        pages.append(page)
        page.watching = await watch(page, *tokens)
        return page

    yield open_page
    for page in pages:
        await page.disconnect()
    assert not watcher._watched
    if watcher._task:
        watcher._task.cancel()
        await asyncio.wait([watcher._task])


async def watch(page, *tokens):
    """Its answer comes after anything that was sent before, so this also shows that nothing was."""
    await page.send_input({"type": "websocket.receive", "text": " ".join(tokens)})
    return (await page.receive_json_from(30))["watching"]


@database_sync_to_async
def token_of(table):
    return subjects.table.version(table.pk).token


async def start(table):
    await GameSession.objects.filter(pk=table.pk).aupdate(status="playing")


async def test_each_page_about_a_thing_is_told_once_when_it_changes(open_page, tables):
    first, second = [await token_of(table) for table in tables]
    pages, other = [await open_page(first), await open_page(first, second)], await open_page(second)
    await watcher.look()
    assert await watch(pages[0], first) == 1

    await start(tables[0])
    await watcher.look()
    assert [await page.receive_json_from(30) for page in pages] == [{"outdated": first}] * 2
    assert {version.token for version in watcher._watched} == {second}
    assert await watch(other, second) == 1


async def test_a_change_between_drawing_and_connecting_is_not_missed(open_page, tables):
    token = await token_of(tables[0])
    await start(tables[0])
    page = await open_page(token)
    await watcher.look()
    assert await page.receive_json_from(30) == {"outdated": token}


async def test_the_watcher_looks_by_itself_and_notices_a_deletion(open_page, tables, monkeypatch):
    monkeypatch.setattr(watching, "SECONDS_BETWEEN_LOOKS", 0.001)
    page = await open_page(token := await token_of(tables[0]))
    await tables[0].adelete()
    assert await page.receive_json_from(30) == {"outdated": token}


async def test_only_a_token_from_a_page_is_watched(open_page, tables):
    token = await token_of(tables[0])
    forged = token.replace(f".{tables[0].pk}.", f".{tables[1].pk}.")
    retired = Version("no_such_subject", 1, "0").token
    page = await open_page(forged, retired, "nonsense", "\ud800:x", ":", token)
    assert page.watching == 1
    await page.send_to(bytes_data=b"\xff")
    assert await page.receive_json_from(30) == {"watching": 0}
    assert await open_page(token, origin=b"http://localhost:8001") is None


async def test_a_subject_that_raises_keeps_no_other_from_being_watched(
    open_page, tables, monkeypatch, caplog
):
    monkeypatch.setattr(SUBJECTS["sheet"], "facts", lambda pks: 1 / 0)
    page = await open_page(Version("sheet", 1, "0").token)
    other = await open_page(token := await token_of(tables[0]))
    await start(tables[0])
    await watcher.look()
    assert await other.receive_json_from(30) == {"outdated": token}
    assert page.watching == 1
    assert "cannot be kept up to date" in caplog.text
