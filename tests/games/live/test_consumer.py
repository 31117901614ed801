"""The consumer itself, through the whole ASGI application."""

import pytest
from channels.testing import WebsocketCommunicator

from config.asgi import application
from tests.frames import Screen


@pytest.fixture
def socket(venue, visit):
    def socket(path, player, origin=b"http://localhost"):
        cookies = "; ".join(f"{c.key}={c.value}" for c in visit(player).cookies.values())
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
    ("query", "language"),
    [
        ("?language=de", "de"),
        ("?language=de-at", "de"),
        ("?language=fr", "en-gb"),
        ("?language=../%00%ff", "en-gb"),
        ("", "en-gb"),
    ],
)
def test_a_viewer_reads_their_pages_language(venue, short_game, socket, settings, query, language):
    settings.LANGUAGES = [*settings.LANGUAGES, ("de", "Deutsch")]
    live = short_game()
    television = socket(f"/ws/t/{live.session.code}/screen/{query}", None)
    venue.run(television.receive_from(10))
    assert [v.language for v in live.room.presence.viewers if v.person is None] == [language]
