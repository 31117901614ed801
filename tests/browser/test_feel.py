"""Taps, keys and connections, while other people are playing too."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.tables import (
    CORNER,
    NEXT_TAP,
    accept_invitation,
    open_table,
    play_until,
    start,
    tap,
)


@pytest.fixture
def pair(new_page):
    def pair(game, viewport=DESKTOP, **setup):
        north = new_page(viewport, has_touch=True)
        east = accept_invitation(new_page(), open_table(north, game, **setup), "East")
        start(north, east)
        return north, east

    return pair


def record_commands(page):
    page.evaluate("""() => {
      window.sent = [];
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) { sent.push(text); send.call(this, text); };
    }""")
    return lambda: [c for c in map(json.loads, page.evaluate("sent")) if c["do"] != "pong"]


# Five of this hand's cards that can be laid one after another, on the piles as they stand.
RUN_OF_FIVE = """() => {
  const ranks = "A23456789TJQKA", all = (selector) => [...document.querySelectorAll(selector)];
  const run = [];
  for (let top of all(".pile .top").map((top) => top.dataset.key[0])) {
    for (;;) {
      top = ranks[ranks.indexOf(top) + 1];
      const card = all(`#hand [data-card^="${top}"]`).find((card) => !run.includes(card));
      if (!card || top === "A") break;
      run.push(card);
    }
  }
  if (run.length < 5 || all("#hand [data-card]").length < 7) return null;
  return run.slice(0, 5).map((card) => {
    const box = card.getBoundingClientRect();
    return [card.dataset.card, box.x + box.width / 2, box.y + box.height / 2];
  });
}"""


def test_five_quick_taps_lay_exactly_the_cards_touched_while_the_table_changes(pair):
    north, east = pair("Abroasta", limit=1000)
    pages = [north, east]
    while True:
        play_until(pages, "[data-phase=race]")
        settled = north.locator(".middle").inner_text() == east.locator(".middle").inner_text()
        if settled and not north.locator("[data-ui-sent]").count():
            expect(east.locator("[data-ui-sent]")).to_have_count(0)
            if run := north.evaluate(RUN_OF_FIVE):
                break
        play_one_card(pages)
    held = north.locator("#hand [data-card]").count()
    commands = record_commands(north)
    for _, x, y in run:
        # Each earlier card, and East's reaction, redraws the table under the finger.
        north.mouse.move(x, y)
        north.mouse.down()
        east.evaluate("document.querySelector('[data-do=react]').click()")
        north.mouse.up()
    assert [command["cards"] for command in commands()] == [[card] for card, _, _ in run]
    expect(north.locator("#hand [data-card]")).to_have_count(held - 5)
    for card, _, _ in run:
        expect(north.locator(f'#hand [data-card="{card}"]')).to_have_count(0)


def play_one_card(pages):
    for page in reversed(pages):
        if target := page.evaluate(NEXT_TAP):
            tap(page, target)
            for each in pages:
                expect(each.locator("[data-ui-sent]")).to_have_count(0)
            return


def test_a_selection_and_a_half_typed_line_survive_other_peoples_moves(pair):
    north, east = pair("President")
    play_until([east, north], "[data-play]:enabled")
    card = north.locator("#hand [data-card]").last
    card.click(position=CORNER)
    chat = north.get_by_label("Say something")
    chat.press_sequentially("half a tho")
    east.get_by_role("button", name="Chat and log").click()
    east.get_by_label("Say something").fill("<b>hello</b>")
    east.keyboard.press("Enter")
    east.locator(".seat:has(.to-act)").click()
    latest = north.locator("#feed li:nth-last-child(-n + 2)")
    expect(latest).to_contain_text(["East <b>hello</b>", "East takes a drink."])
    expect(card).to_have_attribute("aria-pressed", "true")

    moment = north.locator("#clock i").get_attribute("data-moment")
    play_until([east], "[data-play]:disabled")
    expect(north.locator("#clock i")).not_to_have_attribute("data-moment", moment)
    expect(chat).to_be_focused()
    north.keyboard.type("ught")
    expect(chat).to_have_value("half a thought")
    # On North's own turn, a card that cannot be played is put back down.
    assert card.evaluate("card => card.ariaPressed === 'true' || 'uiDimmed' in card.dataset")


def test_a_round_of_president_by_keyboard_alone(new_page):
    page = new_page(DESKTOP)
    page.goto("/")
    page.get_by_role("button", name="Play President").press("Enter")
    expect(page.locator(".game")).to_be_visible()
    page.keyboard.press("?")
    expect(page.get_by_role("heading", name="Keys")).to_be_visible()
    page.keyboard.press("Escape")

    def turn(page):
        plays = page.locator("[data-play]").get_attribute("data-plays")
        for key in (plays[0], "Space") if plays else ("p",):
            page.keyboard.press(key)

    # A poor hand can go a whole round without a card to play.
    play_until([page], "[data-play]:enabled:not([data-plays=''])", turn)
    play_until([page], ".hierarchy", turn)
    expect(page.locator("#feed")).to_contain_text("Guest plays")


def test_a_round_of_abroasta_by_keyboard_alone(pair):
    def press(page, selector):
        card = page.evaluate("s => document.querySelector(s)?.dataset.card", selector)
        if card:
            keys = [card[1] if card[0] == "A" else card[0]]
        else:
            keys = ["ArrowRight", "Enter"] if "pile" in selector else ["Space"]
        for key in keys:
            page.keyboard.press(key)

    north, east = pair("Abroasta")
    play_until([north, east], ".sheet-of-scores", tap=press)
    expect(north.locator("#feed")).not_to_contain_text("⏱")


def test_going_offline_and_back_catches_up_and_sends_nothing_stale(pair, console_errors):
    north, east = pair("President")
    play_until([east, north], "[data-play]:enabled")
    north.context.set_offline(True)
    expect(north.get_by_text("Reconnecting…")).to_be_visible()
    north.locator(".seat").first.click()
    expect(north.locator("#toast")).to_have_text("Not connected, so that was not sent.")
    play_until([east], "[data-play]:disabled")
    north.context.set_offline(False)
    expect(north.get_by_text("Reconnecting…")).to_be_hidden()
    # East may have won the trick, and be the one to lead.
    play_until([north, east], "[data-play]:enabled")
    expect(north).to_have_title("● Your move · " + east.title().removeprefix("● Your move · "))
    expect(east.locator("#feed")).not_to_contain_text("drink")
    console_errors[:] = [error for error in console_errors if "INTERNET_DISCONNECTED" not in error]


def test_dragging_a_card_names_its_pile(pair):
    north, east = pair("Abroasta")
    # Piles are numbered as they open, so either place may hold this one.
    second_pile = '.pile[data-pile="1"]'
    play_until([north, east], second_pile)
    commands = record_commands(north)
    north.locator("#hand [data-card]").last.drag_to(north.locator(second_pile))
    assert [command["pile"] for command in commands()] == [1]


def test_auto_pass_passes_with_no_tap_and_no_mark(new_page):
    page = new_page()
    open_table(page, "President", hand_size=13)
    page.get_by_role("button", name="Table menu").click()
    page.get_by_text("My name and settings").click()
    page.get_by_label("Pass for me").check()
    page.get_by_label("Four-colour deck").check()
    page.locator("#menu").get_by_role("button", name="Save").click()
    expect(page.locator("html")).to_contain_class("four-colours")
    page.keyboard.press("Escape")
    start(page)

    commands = record_commands(page)

    def tap_only_to_play(page):
        if page.locator("[data-play]").get_attribute("data-plays"):
            page.locator("#hand [data-card]:not([data-ui-dimmed])").last.click(position=CORNER)
            page.locator("[data-play]").click()

    play_until([page], "[data-play][data-plays='']:enabled", tap_only_to_play)
    expect(page.locator("#feed").get_by_text("North passes.", exact=True).first).to_be_attached()
    assert any(command.get("automatic") for command in commands())
