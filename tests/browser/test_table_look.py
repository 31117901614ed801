"""What a table shows beside its cards, and what its page weighs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.geometry import LAID_OUT
from tests.browser.tables import accept_invitation, open_table, play_until, start, take_turn

HEAVIEST_PAGE = 150_000


@pytest.fixture
def pair(new_page):
    def pair(game, **setup):
        north = new_page()
        east = accept_invitation(new_page(), open_table(north, game, **setup), "East")
        start(north, east)
        return north, east

    return pair


@pytest.mark.parametrize("game", ["President", "Abroasta"])
def test_a_table_with_all_that_it_loads_is_light(new_page, game):
    front = new_page()
    front.goto("/")
    front.get_by_role("button", name=f"Play {game}").click()
    page = new_page(storage_state=front.context.storage_state())
    finished = []
    page.on("requestfinished", lambda request: finished.append(request))
    page.goto(front.url)
    expect(page.locator("#hand .card").first).to_be_visible()
    page.wait_for_load_state("networkidle")
    sizes = {request.url: request.sizes() for request in finished}
    assert any("avatars" in url for url in sizes)
    weight = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes.values())
    print(f"{game}: {weight} bytes in {len(sizes)} requests")
    assert weight < HEAVIEST_PAGE


def test_whoever_is_awaited_is_named_with_the_time_left(pair):
    north, east = pair("President")
    play_until([east, north], "[data-play]:enabled")
    expect(east.locator("#awaited")).to_have_text(re.compile(r"^Waiting for you · \d+\ss$"))
    expect(north.locator("#awaited")).to_have_text(re.compile(r"^Waiting for .East. · \d+\ss$"))


def test_an_idle_dealer_is_counted_down(pair):
    north, east = pair("Abroasta", limit=500)
    play_until([north, east], ".sheet-of-scores")
    expect(north.locator("#awaited")).to_contain_text(re.compile(r"anyone may deal in \d+\ss"))


def test_the_first_tip_is_shown_only_when_a_card_can_be_played(new_page):
    page = new_page()
    open_table(page, "President", hand_size=13)
    start(page)
    tip, button = page.locator("[data-tip=president-play]"), page.locator("[data-play]")

    def turn(page):
        if not button.get_attribute("data-plays"):
            expect(tip).to_be_hidden()
        take_turn(page)

    play_until([page], "[data-play]:enabled:not([data-plays=''])", turn)
    expect(tip).to_be_visible()
    # It is still unread, as for a newcomer whose first turn has no answer.
    page.add_init_script("localStorage.clear()")
    play_until([page], "[data-play][data-plays='']:enabled")
    page.reload()
    expect(button).to_have_text("Pass")
    expect(tip).to_be_hidden()


def test_when_the_race_stops_the_piles_take_the_hands_place(pair):
    north, east = pair("Abroasta")
    play_until([north, east], ".pile")
    hand, before = (
        north.locator("#hand").bounding_box(),
        north.locator(".pile").first.bounding_box(),
    )
    play_until([north, east], "[data-phase=slap]")
    north.evaluate(LAID_OUT)
    after = north.locator(".pile").first.bounding_box()
    assert not north.locator("#hand").is_visible()
    assert after["width"] > before["width"]
    assert after["y"] + after["height"] > hand["y"] + hand["height"] / 2


def test_a_banner_moves_no_card_in_a_race(pair):
    north, east = pair("Abroasta")
    play_until([north, east], "[data-phase=race]")
    north.evaluate(LAID_OUT)
    card = north.locator("#hand button").first
    before = card.bounding_box()
    north.evaluate("document.querySelector('#offline').hidden = false")
    north.evaluate(LAID_OUT)
    assert card.bounding_box() == before


def test_the_menu_has_the_common_thing_first_and_the_drastic_one_last(pair):
    north, _ = pair("President")
    north.get_by_role("button", name="Table menu").click()
    entries = north.locator("#menu > details > summary, #menu > .entry, #menu > div > button").all()
    in_tab_order = [(entry.bounding_box()["y"], entry.inner_text()) for entry in entries]
    assert in_tab_order == sorted(in_tab_order)
    assert [in_tab_order[0][1], in_tab_order[-1][1]] == ["Hold on", "End the session"]


def test_a_long_line_of_chat_leaves_the_page_as_wide_as_the_phone(pair):
    north, east = pair("President")
    east.get_by_role("button", name="Chat and log").click()
    east.get_by_label("Say something").fill("Who ordered the pizza? " * 8)
    east.keyboard.press("Enter")
    expect(north.locator("#ticker")).to_contain_text("pizza")
    assert north.evaluate("document.body.scrollWidth <= innerWidth")


def test_a_second_tap_where_a_card_was_slaps_no_pile(pair):
    north, east = pair("Abroasta")
    play_until([north, east], "[data-phase=race]")
    slaps = north.evaluate("""() => {
      const one = (selector) => document.querySelector(selector);
      const sent = [], card = one("#hand button"), middle = one(".middle");
      WebSocket.prototype.send = (text) => sent.push(JSON.parse(text).move);
      const press = (target, clientX) => target.dispatchEvent(
        new PointerEvent("pointerdown", { bubbles: true, clientX, clientY: 600 }),
      );
      press(card, 100);
      one("[data-phase]").dataset.phase = "slap";
      middle.insertAdjacentHTML("beforeend", '<button class="pile" data-pile="0"></button>');
      return [105, 300].map((x) => press(middle.lastChild, x) && sent.length);
    }""")
    assert slaps == [0, 1]
