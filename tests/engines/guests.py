"""The other players. They move one at a time and when asked, so that no race is left to chance."""

import json
import re
from time import monotonic

from tests.browser.tables import MOMENT, SocketGuest

POSITION = f"[{MOMENT}, [...document.querySelectorAll('.pile .top')].map((top) => top.dataset.key)]"


class _Host(SocketGuest):
    """A guest who has opened the table, and now comes to its socket."""

    def __init__(self, guest, link):
        self.own_cookies = guest.cookies
        super().__init__(guest.port, guest.name, link)

    def request(self, path, form=None):
        self.cookies = self.own_cookies


class Guests:
    """``window`` is the browser that shows their table."""

    def __init__(self, window, port, names, link, host=None):
        self.window = window
        self.all = [_Host(host, link)] if host else []
        self.all += [SocketGuest(port, name, link) for name in names]

    def see_the_same(self):
        shown = self.window.evaluate(POSITION)
        return all(_position(guest) == shown for guest in self.all)

    def move(self, passing=False):
        """The first who has a move makes it. With ``passing``, a play is made only to lead."""
        guest = next(filter(_next_move, self.all), None)
        if guest is None:
            return
        before = _position(guest), _next_move(guest)
        command = before[1]
        if passing and re.search(r'data-move="pass"\s*>', guest.screen.regions["actions"]):
            command = {"do": "move", "moment": command["moment"], "move": "pass"}
        guest.socket.send(json.dumps(command))
        self.window.wait_until(
            lambda: (_position(guest), _next_move(guest)) != before, f"{command} did nothing."
        )

    def play_until(self, selector, step=None):
        """``step`` makes one move, whenever the window and the guests agree on the position."""
        deadline = monotonic() + 120
        while monotonic() < deadline:
            self.window.wait_until(self.see_the_same, "The page is behind the table.")
            if self.window.shows(selector):
                return
            (step or self.move)()
        raise AssertionError(f"The table never showed {selector}.")

    def leave(self):
        for guest in self.all:
            guest.socket.close()


def _position(guest):
    with guest.reading:
        places = "".join(guest.screen.places())
        moment = next(iter(guest.screen.data("clock", "moment")), None)
        return [moment, re.findall(r'class="top" data-key="(\w+)', places)]


def _next_move(guest):
    with guest.reading:
        return guest.screen.next_move()
