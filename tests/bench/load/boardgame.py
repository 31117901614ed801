"""The peer, and a player for it that speaks Socket.IO."""

import json
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.bench.load.driving import PINNED, Table
from tests.bench.load.wire import Wire

RANKS = "3456789TJQKA2"


def install(folder):
    shutil.copytree(Path(__file__).with_name("peer"), folder)
    command = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--ignore-scripts"]
    subprocess.run(command, cwd=folder, check=True)
    return folder


@contextmanager
def peer(folder, flat_file):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as store:
        command = [*PINNED, "env", "NODE_ENV=production", "node", "server.js", str(port)]
        process = subprocess.Popen(
            command + [store] * flat_file, cwd=folder, stdout=subprocess.PIPE
        )
        try:
            while b"ready" not in (line := process.stdout.readline()):
                assert line, "The peer did not start."
            yield port, process.pid
        finally:
            process.kill()
            process.communicate()


class PeerSeat(Wire):
    def __init__(self, table, number):
        self.table, self.number = table, number

    def emit(self, *message):
        self.say(b"42/president," + json.dumps(message).encode())

    def heard(self, text):
        if text.startswith(b'42/president,["update"'):
            self.update = text
            self.table.seen()
        elif text == b"2":
            self.say(b"3")
        elif text.startswith(b"0"):
            self.say(b"40/president,")
        elif text.startswith(b"40"):
            self.emit("sync", self.table.match, str(self.number), None, 4)
        elif text.startswith(b'42/president,["sync"'):
            self.table.ready.set()


class PeerTable(Table):
    def __init__(self, port, match):
        super().__init__()
        self.port, self.match = port, str(match)

    async def open(self):
        for number in range(4):
            self.seats.append(PeerSeat(self, number))
            await self.seats[-1].open(self.port, "/socket.io/?EIO=4&transport=websocket")
            await self.ready.wait()
            self.ready.clear()

    async def start(self):
        self.owed = 4
        self._act(self.seats[3], 0, "deal")
        await self.ready.wait()

    def sweeps_next(self):
        return b'"phase":"sweep"' in self.seats[0].update

    def move(self):
        update = self.seats[0].update
        seat = self.seats[update[update.index(b'"turn":') + 7] - ord("0")]
        state = json.loads(seat.update[len("42/president,") :])[2]
        game = state["G"]
        if game["phase"] != "play":
            self._act(seat, state["_stateID"], game["phase"])
        elif cards := _lowest_play(game["hand"], game["top"]):
            self._act(seat, state["_stateID"], "play", cards)
        else:
            self._act(seat, state["_stateID"], "pass")

    def _act(self, seat, state_id, name, *values):
        player = str(seat.number)
        action = {
            "type": "MAKE_MOVE",
            "payload": {"type": name, "args": values, "playerID": player},
        }
        seat.emit("update", action, state_id, self.match, player)


def _lowest_play(hand, top):
    """As our own tables are played: a single card, the lowest that will do."""
    return [c for c in hand if not top or RANKS.index(c[0]) > RANKS.index(top[0][0])][:1]
