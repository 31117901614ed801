"""What people do at a table, by clicking."""

import json
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.bench.players import Guest

FIND = "document.querySelector"
MOMENT = f"{FIND}('#clock i')?.dataset.moment"

# The left edge of a card is the part that the next one never covers.
CORNER = {"x": 12, "y": 30}

# What this page is asked to do now, judged from what it shows as a player would.
NEXT_TAP = """() => {
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  if (one("[data-ui-sent]")) return null;
  if (one("[data-phase=race]")) {
    const ranks = "A23456789TJQKA";
    const wanted = all(".pile .top").map((top) => ranks[ranks.indexOf(top.dataset.key[0]) + 1]);
    const aces = all(".vacant").map((place) => place.dataset.awaits);
    const card = all("#hand [data-card]").find(
      (card) => wanted.includes(card.dataset.card[0]) || aces.includes(card.dataset.card),
    );
    return card ? `#hand [data-slot="${card.dataset.slot}"]` : null;
  }
  if (one("[data-phase=slap][data-my-turn]")) {
    return `.pile[data-pile="${one(".pile:not(.taken)").dataset.pile}"]`;
  }
  if (one("[data-play]:enabled")) return "[data-play]";
  const button = one("[data-main][data-move]");
  return button ? `[data-move=${button.dataset.move}]` : null;
}"""


def open_table(page, game, name="North", **setup):
    page.goto("/tables/new/")
    if name:
        page.get_by_label("Your name").fill(name)
    page.get_by_label(game).check()
    page.get_by_role("button", name="Open the table").click()
    expect(page.get_by_role("heading", name="At the table")).to_be_visible()
    if setup:
        page.get_by_text("Change the rules").click()
        for field, value in setup.items():
            control = page.locator(f".options [name={field}]")
            control.check() if value is True else control.fill(str(value))
        page.locator(".options").get_by_role("button", name="Save").click()
        expect(page.get_by_text("Saved.")).to_be_visible()
    return page.locator("main > .invitation .link").inner_text()


def accept_invitation(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator("#me i")).to_be_attached()
    return page


def add_bots(page, count):
    seats = page.locator("#waiting-roster li[data-key]")
    before = seats.count()
    for added in range(1, count + 1):
        page.locator("#waiting-roster [data-do=add_bot]").first.click()
        expect(seats).to_have_count(before + added)


def start(host, *others):
    host.locator("[data-do=start]").click()
    for page in (host, *others):
        expect(page.locator(".game")).to_be_visible()


def take_turn(page):
    """Plays the lowest cards that will do, or passes."""
    if (playable := page.locator("#hand [data-card]:not([data-ui-dimmed])")).count():
        if not page.locator("#hand [aria-pressed=true]").count():
            playable.first.click(position=CORNER)
        while (jokers := page.locator("#hand [data-ui-wanted]")).count():
            jokers.first.click(position=CORNER)
        expect(page.locator("[data-play]")).to_contain_text("Play ")
    page.locator("[data-play]").click()


def tap(page, selector):
    """A real click, without Playwright's waiting: in a race the target may go meanwhile."""
    centre = """(selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    }"""
    if point := page.evaluate(centre, selector):
        page.mouse.click(*point)


def play_until(pages, reached, turn=take_turn, tap=tap, guests=()):
    """Everyone plays until the first page shows something that matches the selector."""
    for _ in range(5000):
        for page in pages:
            target, moment = page.evaluate(f"[({NEXT_TAP})(), {MOMENT}]")
            # Nobody may move on from a moment that the first page has not been asked about.
            there, shown = pages[0].evaluate(f"[Boolean({FIND}({reached!r})), {MOMENT}]")
            if there:
                return
            if target and moment == shown:
                turn(page) if target == "[data-play]" else tap(page, target)
        for guest in guests:
            guest.play(shown)
    raise AssertionError(f"The table never showed {reached}.")


class SocketGuest(Guest):
    """One of a crowd: a real guest on a real socket, with no browser of their own."""

    def __init__(self, port, name, link):
        super().__init__(port, name)
        path = urlsplit(link).path
        self.request(path, {"name": name})
        self.arrived, self.reading = threading.Event(), threading.Lock()
        threading.Thread(target=self._listen, args=[path], daemon=True).start()
        assert self.arrived.wait(60)

    def _listen(self, path):
        origin = f"127.0.0.1:{self.port}"
        options = {
            "origin": f"http://{origin}",
            "additional_headers": {"Cookie": self.cookie_header},
        }
        with (
            connect(f"ws://{origin}/ws{path}", proxy=None, **options) as self.socket,
            suppress(ConnectionClosed),
        ):
            for frame in self.socket:
                with self.reading:
                    signals = self.screen.take(frame)
                self.arrived.set()
                for ping in (signal for signal in signals if signal["name"] == "ping"):
                    self.socket.send(json.dumps({"do": "pong", "nonce": ping["nonce"]}))

    def play(self, moment):
        with self.reading:
            command = self.screen.next_move()
        if command and command["moment"] == moment:
            self.socket.send(json.dumps(command))
