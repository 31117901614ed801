"""President with any rules and no bots, so that a seeded deal is played alike at every run."""

import json
from contextlib import ExitStack
from uuid import uuid4

from django.test import Client
from playwright.sync_api import expect
from websockets.sync.client import connect

from accounts.models import Player
from games.tables import Setup, open_table
from tests.frames import Screen


def open_tables(server, **tables):
    """For each name, from its number of people and its options: the code and their cookies."""
    command = f"from {__name__} import seat_people; seat_people({tables!r})"
    return json.loads(server.run("shell", "--no-imports", "--command", command))


def seat_people(tables):
    """Runs in the server's shell."""
    names = ["North", "East", "A rather long name here", *(f"Player {n}" for n in range(4, 17))]
    players, cookies = [], []
    for name in names[: max(people for people, _ in tables.values())]:
        players.append(Player.objects.create(username=uuid4().hex, display_name=name))
        phone = Client()
        phone.force_login(players[-1])
        cookies.append(phone.session.session_key)
    opened = {}
    for name, (people, options) in tables.items():
        host, *others = players[:people]
        session = open_table("president", host, Setup(options, turn_seconds=None), others=others)
        opened[name] = session.code, cookies[:people]
    print(json.dumps(opened))


def plain_move(screen):
    """Gives back the lowest. Plays all it may of the weakest rank, and never a wild joker."""
    if owed := screen.data("actions", "give"):
        return {"move": "give", "cards": screen.hand[: int(owed[0])]}
    plays = [(play[0], int(play[1], 36)) for play in _listed(screen)]
    sets = [[card for card in screen.hand if card[0] == rank][:count] for rank, count in plays]
    if held := [
        cards for cards, (_, count) in zip(sets, plays, strict=True) if len(cards) == count
    ]:
        weakest = [cards for cards in held if cards[0] == held[0][0]]
        return {"move": "play", "cards": weakest[-1]}
    if "data-my-turn" in screen.regions["actions"] or "sweep" in screen.data("actions", "move"):
        return {"move": screen.data("actions", "move")[0]}
    return None


def _listed(screen):
    return "".join(screen.data("actions", "plays")).split(";")[:-1]


class Crowd(ExitStack):
    """Everyone at a table, each on a socket. Any of them can also be given a browser."""

    def __init__(self, server, new_page, code, cookies):
        super().__init__()
        self.server, self.new_page, self.cookies = server, new_page, cookies
        self.path = f"/t/{code}/"
        self.screens = [Screen() for _ in cookies]
        self.sockets = [self.enter_context(self._connect(cookie)) for cookie in cookies]

    def _connect(self, cookie):
        address = f"ws://127.0.0.1:{self.server.port}/ws{self.path}"
        headers = {"Cookie": f"sessionid={cookie}", "Origin": self.server.url}
        return connect(address, proxy=None, additional_headers=headers, max_queue=None)

    def _read(self, seat):
        for signal in self.screens[seat].take(self.sockets[seat].recv(15)):
            assert signal["name"] != "refused" or "stale" in signal, signal
            if signal["name"] == "ping":
                self.send(seat, do="pong", nonce=signal["nonce"])

    def send(self, seat, **command):
        self.sockets[seat].send(json.dumps(command))

    def start(self):
        self.send(0, do="start")
        while "actions" not in self.screens[0].regions:
            self._read(0)
        self._catch_up()

    def _moment(self, seat):
        moment = "".join(self.screens[seat].data("clock", "moment"))
        return self.screens[seat].over, [int(part) for part in moment.split(".") if part]

    def _catch_up(self):
        """Until everyone has seen the latest moment that anyone has."""
        seats = range(len(self.screens))
        while self._moment(behind := min(seats, key=self._moment)) != max(map(self._moment, seats)):
            self._read(behind)

    def follow(self, seat):
        """Waits until a move of this seat has been made, by its socket or in its browser."""
        before = self._moment(seat), self.screens[seat].hand
        while (self._moment(seat), self.screens[seat].hand) == before:
            self._read(seat)
        self._catch_up()

    def play_until(self, reached, instead=None):
        """``instead`` has, for some seats, a function that makes their move in a browser."""
        while not reached():
            seat, move = next(
                (seat, move)
                for seat, screen in enumerate(self.screens)
                if (move := plain_move(screen))
            )
            if seat in (instead or {}):
                instead[seat]()
            else:
                self.send(seat, do="move", moment=self.screens[seat].moment, **move)
            self.follow(seat)

    def seat_with(self, region, words):
        """The first seat whose screen has these words in that region, if any has."""
        has = (n for n, screen in enumerate(self.screens) if words in screen.regions[region])
        return next(has, None)

    def play_to(self, region, words):
        """Returns the seat that was shown these words."""
        self.play_until(lambda: self.seat_with(region, words) is not None)
        return self.seat_with(region, words)

    def page_of(self, seat, *arguments):
        page = self.new_page(*arguments)
        cookie = {"name": "sessionid", "value": self.cookies[seat], "url": self.server.url}
        page.context.add_cookies([cookie])
        page.goto(self.path)
        expect(page.locator("#me i")).to_be_attached()
        return page

    def television(self, size):
        page = self.new_page(size)
        page.goto(f"{self.path}screen/")
        expect(page.locator("#me i")).to_be_attached()
        return page
