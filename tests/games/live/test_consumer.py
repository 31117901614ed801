"""The consumer itself, through the whole ASGI application."""

import asyncio
import threading

import pytest
from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from channels.testing import WebsocketCommunicator
from django.db import OperationalError
from django.urls import reverse

from accounts.cookies import Jar
from config.asgi import application
from games.live import consumer
from games.live.socket.admission import admit
from games.live.state.viewer import CloseCode
from tests.frames import Screen
from tests.pseudo_language import widened


@pytest.fixture
def socket(venue, visit):
    def socket(path, player, origin=b"http://localhost", cookies=None):
        cookies = cookies or "; ".join(f"{c.key}={c.value}" for c in visit(player).cookies.values())
        headers = [(b"host", b"localhost"), (b"origin", origin), (b"cookie", cookies.encode())]

        async def connect():
            communicator = WebsocketCommunicator(application, path, headers)
            accepted, _ = await communicator.connect(10)
            return communicator if accepted else None

        return venue.run(connect())

    return socket


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        ("{", "A command must be JSON."),
        ("[]", "A command must be a JSON object."),
        ('{"do": "fly"}', "There is no command called 'fly'."),
        ('{"do": "move", "move": "play"}', "“moment” must be text."),
        ('{"do": "move", "move": "play", "cards": ["1X"]}', "A card is a rank and a suit"),
        ('{"do": "remove", "seat": -1}', "“seat” must be a whole number"),
        (" " * 3000, "at most 2,048 characters"),
    ],
    ids=range(7),
)
def test_a_malformed_command_gets_a_readable_refusal(venue, short_game, socket, frame, reason):
    live, screen = short_game(), Screen()
    north = socket(f"/ws/t/{live.session.code}/", live.host.player)
    screen.take(venue.run(north.receive_from(10)))
    assert screen.hand == ["3S", "9S", "9H"]
    venue.run(north.send_to(frame))
    [refusal] = screen.take(venue.run(north.receive_from(10)))
    assert reason in refusal["text"]
    assert len(live.events) == 1


def test_the_big_screen_shows_no_hand_even_to_a_player(venue, short_game, socket):
    live, screen = short_game(), Screen()
    television = socket(f"/ws/t/{live.session.code}/screen/", live.host.player)
    screen.take(venue.run(television.receive_from(10)))
    assert "North leads" in screen.text("caption")
    assert screen.hand == []


def test_a_socket_needs_a_table_a_player_and_our_own_origin(short_game, socket):
    live = short_game()
    path, north = f"/ws/t/{live.session.code}/", live.host.player
    assert socket(path, None) is None
    assert socket("/ws/t/BBBBBB/", north) is None
    assert socket("/ws/elsewhere/", north) is None
    assert socket(path, north, b"http://localhost:8001") is None
    assert socket(path, north) is not None


@pytest.mark.parametrize(
    ("asked", "language"),
    [
        ("?language=de", "de"),
        ("?language=de-at", "de"),
        ("?language=fr", "fr"),
        ("?language=fi", "en-gb"),
        ("?language=../%00%ff", "en-gb"),
        ("", "en-gb"),
    ],
)
def test_a_viewer_reads_their_pages_language(venue, short_game, socket, asked, language):
    live = short_game()
    television = socket(f"/ws/t/{live.session.code}/screen/{asked}", None)
    venue.run(television.receive_from(10))
    assert [v.language for v in live.room.presence.viewers if v.person is None] == [language]


def test_the_consumers_own_refusal_is_in_that_language(venue, short_game, socket, pseudo_language):
    live, screen = short_game(), Screen()
    north = socket(f"/ws/t/{live.session.code}/?language={pseudo_language}", live.host.player)
    screen.take(venue.run(north.receive_from(10)))
    venue.run(north.send_to("{"))
    [refusal] = screen.take(venue.run(north.receive_from(10)))
    assert refusal["text"] == widened("A command must be JSON.")


def test_one_process_has_no_channel_layer_for_a_move_to_go_through():
    assert get_channel_layer() is None


def test_our_own_cookie_counts_beside_another_sites(short_game, socket, visit):
    live = short_game()
    key = visit(live.host.player).session.session_key
    ours = f"{Jar({}, 'localhost').own_name('sessionid')}={key}"
    for cookies in (ours, f"sessionid={'x' * 32}; {ours}"):
        assert socket(f"/ws/t/{live.session.code}/", None, cookies=cookies)


@pytest.mark.parametrize("leaver", ["North", "someone else"])
def test_a_log_out_during_the_handshake_counts(
    venue, short_game, socket, visit, make_player, monkeypatch, leaver
):
    live = short_game()
    north = visit(live.host.player)
    cookies = "; ".join(f"{c.key}={c.value}" for c in north.cookies.values())
    leaving = [north if leaver == "North" else visit(make_player(leaver))]

    def admit_after_the_log_out(scope):
        if leaving:
            leaving.pop().post(reverse("account_logout"))
        return admit(scope)

    monkeypatch.setattr(consumer, "admit", admit_after_the_log_out)
    first = venue.run(
        socket(f"/ws/t/{live.session.code}/", None, cookies=cookies).receive_output(10)
    )
    if leaver == "North":
        assert first == {"type": "websocket.close", "code": CloseCode.RELOAD}
    else:
        screen = Screen()
        screen.take(first["text"])
        assert screen.hand == ["3S", "9S", "9H"]


@pytest.mark.parametrize(
    "step",
    [
        "accounts.sessions.SessionStore.load",
        "allauth.account.auth_backends.AuthenticationBackend.get_user",
        "games.access.tables.find_table",
    ],
)
def test_a_database_failure_while_connecting_is_a_quiet_retry(
    short_game, socket, visit, make_player, monkeypatch, caplog, step
):
    def fail(*arguments):
        raise OperationalError("the database is away\nDETAIL: a secret")

    path = f"/ws/t/{short_game().session.code}/"
    cookies = f"sessionid={visit(make_player('Ann')).session.session_key}"
    with monkeypatch.context() as patch:
        patch.setattr(step, fail)
        assert socket(path, None, cookies=cookies) is None
    assert caplog.messages == ["A socket must try again: OperationalError: the database is away"]
    assert "Traceback" not in caplog.text
    assert socket(path, None, cookies=cookies)


def test_a_slow_query_holds_up_no_other_sockets_move(venue, short_game, socket):
    live, screen = short_game(), Screen()
    north = socket(f"/ws/t/{live.session.code}/", live.host.player)
    screen.take(venue.run(north.receive_from(10)))
    began, may_end = threading.Event(), threading.Event()

    def slow_query():
        began.set()
        may_end.wait()

    async def move_during_the_query():
        slow = asyncio.ensure_future(database_sync_to_async(slow_query)())
        try:
            await asyncio.to_thread(began.wait)
            move = {"do": "move", "move": "play", "cards": ["3S"], "moment": screen.moment}
            await north.send_json_to(move)
            screen.take(await north.receive_from(30))
        finally:
            may_end.set()
            await slow

    venue.run(move_during_the_query())
    assert screen.hand == ["9S", "9H"]
