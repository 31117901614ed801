"""Real runners and a real journal, on a clock that the test winds by hand."""

import asyncio
import json
from dataclasses import dataclass
from random import Random

from games.access.people import person_at
from games.live import door
from games.live.commands import Connect, Disconnect
from games.live.journal.announcing import announcer
from games.live.runtime.local_tables import LocalTables
from games.live.socket.frames import read_frame
from games.live.state.viewer import Viewer
from games.rules.cards import parse_cards
from games.rules.events import Deal
from tests.frames import Screen


@dataclass(eq=False)
class Timer:
    due: float
    callback: object
    cancelled: bool = False

    def cancel(self):
        self.cancelled = True


class HandWoundTime:
    def __init__(self):
        self.now = 1000.0
        self.timers = []

    def time(self):
        return self.now

    def call_at(self, when, callback):
        self.timers.append(Timer(when, callback))
        return self.timers[-1]

    def ring_next(self, until):
        self.timers = [timer for timer in self.timers if not timer.cancelled]
        timer = min(self.timers, key=lambda timer: timer.due, default=None)
        if timer is None or timer.due > until:
            return False
        self.timers.remove(timer)
        self.now = max(self.now, timer.due)
        timer.callback()
        return True


class Venue:
    """A server's event loop, which runs only until its tables have nothing left to do."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.time = HandWoundTime()
        self._open()

    def _open(self):
        self.tables = door.tables_by_loop[self.loop] = LocalTables(self.time, Random(1))

    def run(self, coroutine):
        try:
            return self.loop.run_until_complete(coroutine)
        finally:
            self.loop.run_until_complete(self._settle())

    async def _settle(self):
        while not all(runner.resting for runner in self.tables.runners.values()):
            await asyncio.sleep(0)

    def post(self, session_id, command, sender=None):
        async def post():
            door.post(session_id, command, sender)

        self.run(post())

    def wait(self, seconds):
        until = self.time.now + seconds
        while self.time.ring_next(until):
            self.loop.run_until_complete(self._settle())
        self.time.now = until

    def wait_until(self, condition, limit=600):
        for _ in range(limit * 4):
            if condition():
                return
            self.wait(0.25)
        raise AssertionError(f"It did not happen within {limit} seconds.")

    def restart(self):
        """As a kill does: nothing is said, and nothing more is saved."""
        self._stop()
        self._open()

    def _stop(self):
        tasks = asyncio.all_tasks(self.loop)
        for task in tasks:
            task.cancel()
        if tasks:
            self.loop.run_until_complete(asyncio.wait(tasks))
        self.time.timers.clear()

    def close(self):
        self._stop()
        announcer.wait_for_announcements()
        self.loop.close()


class Tab(Screen):
    """One open page. Its answers to pings take ``round_trip`` seconds."""

    unread_for = 0

    def __init__(self, venue, session, player, round_trip=0, language="en-gb"):
        super().__init__()
        self.venue, self.session, self.player, self.round_trip = venue, session, player, round_trip
        self.language = language
        self.open()

    def open(self):
        self.regions, self.frames, self.signals, self.goodbye = {}, [], [], None
        self.answers_pings = True
        person = self.player and person_at(self.session, self.player)
        self.viewer = Viewer(person, self._receive, self._closed, self.language)
        self.venue.post(self.session.pk, Connect(self.viewer))

    def close(self):
        self.venue.post(self.session.pk, Disconnect(self.viewer))

    def reload(self):
        self.close()
        self.open()

    async def _receive(self, frame):
        self.frames.append(frame)
        for signal in self.take(frame):
            if signal["name"] != "ping":
                self.signals.append(signal)
            elif self.answers_pings:
                self._answer(signal["nonce"])

    def _answer(self, nonce):
        pong = read_frame(
            json.dumps({"do": "pong", "nonce": nonce}), self.viewer, lambda: self.unread_for
        )
        runner, time = self.venue.tables.runners[self.session.pk], self.venue.time
        if self.round_trip:
            time.call_at(time.now + self.round_trip, lambda: runner.post(pong))
        else:
            runner.post(pong)

    async def _closed(self, goodbye):
        self.goodbye = goodbye

    def send(self, **command):
        """Returns the words of its refusal, if it was refused at once."""
        heard = len(self.refusals)
        self.venue.post(self.session.pk, read_frame(json.dumps(command), self.viewer), self.viewer)
        return next((refusal["text"] for refusal in self.refusals[heard:]), None)

    def move(self, move, *cards, **keys):
        return self.send(
            **{"do": "move", "move": move, "cards": cards, "moment": self.moment} | keys
        )

    @property
    def refusals(self):
        return [signal for signal in self.signals if signal["name"] == "refused"]


class LiveTable:
    def __init__(self, venue, session, players, round_trips=()):
        self.venue, self.session = venue, session
        trips = [*round_trips, *[0] * len(players)]
        self.tabs = [Tab(venue, session, *pair) for pair in zip(players, trips, strict=False)]
        self.host = self.tabs[0]

    @property
    def room(self):
        return self.venue.tables.runners[self.session.pk].room

    @property
    def game(self):
        return self.room.game

    @property
    def events(self):
        return list(self.session.events.values_list("data", flat=True))

    def visitor(self, player):
        return Tab(self.venue, self.session, player)

    def start(self, hands=None):
        """With hands such as ``["3S 4S", ...]``, the last seat deals just those."""
        rules = self.room.table.rules
        if hands:
            deal = Deal(len(hands) - 1, tuple(parse_cards(hand.split()) for hand in hands))
            rules.opening_deal = lambda game, chance: deal
        try:
            assert self.host.send(do="start") is None
        finally:
            if hands:
                del rules.opening_deal
        return self

    def play_until(self, condition, tabs=None):
        """Everyone plays plainly, from their own screen."""
        for _ in range(5000):
            if condition():
                return
            turn = next(((t, m) for t in tabs or self.tabs if (m := t.next_move())), None)
            moment = self.game.moment, self.room.progress.events
            if turn:
                turn[0].send(**turn[1])
            if moment == (self.game.moment, self.room.progress.events):
                self.venue.wait(0.8)
        raise AssertionError("The table is stuck.")

    def finish_round(self, tabs=None):
        rounds = self.game.rounds
        self.play_until(lambda: self.game.rounds > rounds, tabs)

    def start_race(self, hands=None):
        self.start(hands).play_until(lambda: self.game.racing)
        return self
