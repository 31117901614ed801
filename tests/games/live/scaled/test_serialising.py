"""What one process is given, another's runner gets, by way of nothing but JSON."""

import asyncio
import json
from dataclasses import dataclass, fields, is_dataclass
from datetime import UTC, date, datetime

import pytest

from accounts.avatars import Avatar
from games.access.people import Person
from games.live import commands
from games.live.handlers.racing import Locked
from games.live.scaled.link import Link
from games.live.scaled.protocol import Packet
from games.live.scaled.remote_runner import RemoteRunner
from games.live.scaled.remote_viewers import RemoteViewers
from games.live.scaled.serialising import dump, parse
from games.live.socket.open_sockets import Recheck
from games.live.state.viewer import CloseCode, Viewer
from games.refusals import Forbidden, Stale, Unavailable
from games.rules.cards import parse_cards
from games.rules.errors import Refused, Taken
from games.rules.game import Move
from games.rules.messages import Message, and_list, dump_message
from games.tables import Setup

ANN = Person(7, "Ann", True, 3, organises=True, avatar=Avatar("owl", "teal"))
EXAMPLES = {
    Person: ANN,
    Move: Move("play", parse_cards(["TS", "TH"]), pile=0, slot=2),
    Setup: Setup({"rounds": 5, "house_rules": ["burn"], "jokers": False}, turn_seconds=None),
    datetime: datetime(2026, 3, 4, 5, 6, 7, 8, UTC),
    str: "naïve 🔥 \ud83d",
    str | None: "text",
    int: 2**70,
    int | None: None,
    bool: True,
}
COMMANDS = [
    kind
    for kind in vars(commands).values()
    if is_dataclass(kind) and kind.__module__ == commands.__name__
]
OF_A_VIEWER = [commands.Connect, commands.Pong, commands.Disconnect]


def through_json(value):
    return parse(json.loads(json.dumps(dump(value))), type(value))


class Wire:
    """A transport with one link at its far end."""

    address = "here"
    loses_the_next = False

    def send(self, address, packet: Packet):
        lost, self.loses_the_next = self.loses_the_next, False
        if not lost:
            asyncio.get_running_loop().call_soon(self.far_end.receive, through_json(packet))


class TwoProcesses:
    """It is itself the second one's runner, and the socket in the first."""

    def __init__(self):
        self.out, self.back = Wire(), Wire()
        self.back.far_end = Link(self.out, "link", "there")
        self.out.far_end = Link(self.back, "link", "here")
        self.remote, self.posted, self.shown = RemoteRunner(), asyncio.Queue(), asyncio.Queue()
        self.viewer = Viewer(ANN, self.shown.put, self.shown.put, "de")
        self.running = asyncio.gather(
            self.remote.run_over(self.back.far_end), RemoteViewers(self.out.far_end, self).serve()
        )

    def post(self, command, sender=None, reply=None):
        self.posted.put_nowait((command, sender, reply))

    async def cross(self, command, sender=None, reply=None):
        self.remote.post(command, sender, reply)
        return await asyncio.wait_for(self.posted.get(), 10)


@pytest.fixture
async def two():
    two = TwoProcesses()
    yield two
    two.back.far_end.close()
    await two.running


@pytest.mark.parametrize("kind", [kind for kind in COMMANDS if kind not in OF_A_VIEWER])
async def test_every_command_arrives_as_it_was_sent(two, kind):
    command = kind(*(EXAMPLES[field.type] for field in fields(kind)))
    arrived, _, _ = await two.cross(command)
    assert (type(arrived), arrived, repr(arrived)) == (kind, command, repr(command))


async def test_cards_arrive_as_cards(two):
    arrived, _, _ = await two.cross(commands.Act(ANN, EXAMPLES[Move], "1"))
    assert [card.suit for card in arrived.move.cards] == ["S", "H"]


async def test_a_new_command_needs_no_code_to_cross(two):
    @dataclass(frozen=True)
    class Adjourn(commands.Request):
        until: date
        seconded_by: tuple[Person, ...]

    command = Adjourn(ANN, date(2026, 1, 2), (Person(8, "Bob"),))
    assert (await two.cross(command))[0] == command


async def test_a_viewer_crosses_with_their_language_and_is_sent_their_frames(two):
    connect, _, _ = await two.cross(commands.Connect(two.viewer))
    there = connect.viewer
    assert (type(connect), there.person, there.language) == (commands.Connect, ANN, "de")
    assert (await two.cross(commands.Sit(ANN), two.viewer))[1] is there
    assert (await two.cross(commands.Pong(two.viewer, "n", 0.5)))[0] == commands.Pong(
        there, "n", 0.5
    )
    await there.send("<p>")
    assert await two.shown.get() == "<p>"
    assert (await two.cross(commands.Disconnect(two.viewer)))[0] == commands.Disconnect(there)


async def test_a_close_code_crosses(two):
    connect, _, _ = await two.cross(commands.Connect(two.viewer))
    await connect.viewer.close(CloseCode.RELOAD)
    assert await two.shown.get() is CloseCode.RELOAD


@pytest.mark.parametrize(
    "refusal",
    [
        Refused("{name} has left.", name="{Ann}"),
        Forbidden("Ask {hosts}.", hosts=and_list("Ann", "Bob", Message("a bot"))),
        Stale(Message.plural("{count} card", "{count} cards", 2)),
        Unavailable(Message.in_context("a verb", "Wait")),
        Locked("Not so fast.", 1.5),
        Taken(by=2),
    ],
    ids=lambda refusal: type(refusal).__name__,
)
async def test_a_refusal_crosses_with_its_kind_code_and_values(two, refusal):
    reply = asyncio.get_running_loop().create_future()
    _, _, reply_there = await two.cross(commands.Sit(ANN), reply=reply)
    reply_there.set_exception(refusal)
    with pytest.raises(Refused) as raised:
        await reply
    arrived = raised.value
    assert (type(arrived), str(arrived)) == (type(refusal), str(refusal))
    assert dump_message(arrived.message) == dump_message(refusal.message)
    assert vars(arrived) == vars(refusal)


def test_a_kind_of_refusal_that_is_unknown_here_arrives_as_its_nearest():
    data = dump(Unavailable("Wait."))
    data["kinds"].insert(0, "elsewhere.Asleep")
    assert type(parse(data, Refused)) is Unavailable


async def test_a_lost_packet_closes_the_link_and_nothing_after_it_is_done(two):
    connect, _, _ = await two.cross(commands.Connect(two.viewer))
    two.out.loses_the_next = True
    two.remote.post(commands.Pause(ANN), None, None)
    assert (await two.cross(commands.Resume(ANN)))[0] == commands.Disconnect(connect.viewer)
    await two.running


def test_a_recheck_crosses():
    for which in (Recheck(7), Recheck(tables=frozenset({1, 2})), Recheck(everyone=True)):
        assert through_json(which) == which
