"""The rules form and the rematch room, by clicking."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.tables import accept_invitation, add_bots, open_table, start


def choose_from_menu(page, name):
    page.get_by_role("button", name="Table menu").click()
    page.get_by_role("button", name=name).click()


def end_and_call_a_rematch(host):
    host.on("dialog", lambda dialog: dialog.accept())
    choose_from_menu(host, "End the session")
    host.get_by_role("button", name="Rematch").click()


def test_start_waits_for_rules_that_are_still_on_their_way(new_page):
    page, held = new_page(), []
    open_table(page, "President")
    page.route("**/setup/", lambda route: held.append(route), times=1)
    page.get_by_text("Change the rules").click()
    with page.expect_request("**/setup/"):
        page.get_by_label("Our own", exact=True).check()
    page.get_by_label("Card exchange").check()
    page.get_by_label("Rounds").fill("2")
    page.locator("[data-do=start]").click()
    expect(page.locator("#status")).to_contain_text("Waiting room")
    held[0].continue_()
    expect(page.locator("#in-force")).to_have_text("House rules: Card exchange")
    expect(page.locator("#status")).to_contain_text("Round 1 of 2")


def test_the_form_follows_the_table_and_a_mistake_in_it_holds_start_back(new_page, snap):
    host = new_page()
    heir = accept_invitation(new_page(DESKTOP), open_table(host, "President"), "East")
    host.get_by_text("Change the rules").click()
    party = host.get_by_label("Party", exact=True)
    # As in Safari, which does not keep the reader's place by itself.
    host.locator("main").evaluate("(main) => { main.style.overflowAnchor = 'none'; }")
    party.scroll_into_view_if_needed()
    top = party.bounding_box()["y"]
    party.check()
    expect(host.locator("#waiting-rules")).to_contain_text("Four clears")
    assert party.bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(heir.locator("#waiting-rules")).to_contain_text("Four clears")
    expect(host.get_by_text("Saved.")).to_be_visible()
    snap(host, "rules-applied")
    host.on("dialog", lambda dialog: dialog.accept())
    choose_from_menu(host, "Leave the table")

    heir.get_by_text("Change the rules").click()
    expect(heir.get_by_label("Party", exact=True)).to_be_checked()
    heir.get_by_label("Cards each").fill("2")
    heir.locator("[data-do=start]").click()
    expect(heir.locator("#toast")).to_contain_text("has not started")
    expect(heir.locator("#setup-status")).to_contain_text("Cards each")
    snap(heir, "rules-refused")
    heir.get_by_label("Cards each").fill("4")
    start(heir)
    expect(heir.locator("#in-force")).to_contain_text("Four clears")
    expect(heir.locator("#hand [data-card]")).to_have_count(4)


def test_the_rematch_room_shows_who_is_on_their_way(new_page, snap):
    host = new_page()
    link = open_table(host, "President")
    east, south = (accept_invitation(new_page(), link, name) for name in ("East", "South"))
    start(host, east, south)
    end_and_call_a_rematch(host)
    expect(host.get_by_text("On their way")).to_have_count(2)
    expect(east.get_by_role("button", name="Not this time")).to_be_visible()
    snap(host, "rematch-room")
    snap(east, "rematch-called")
    east.get_by_role("button", name="Join the rematch").click()
    south.get_by_role("button", name="Not this time").click()
    expect(host.get_by_role("button", name="Start with 2 bots")).to_be_visible()


def test_a_rematch_that_was_dropped_is_no_longer_offered(new_page, snap):
    host, east = new_page(), new_page()
    east.clock.install()
    accept_invitation(east, open_table(host, "President"), "East")
    start(host, east)
    end_and_call_a_rematch(host)
    expect(host.get_by_text("On their way")).to_have_count(1)
    expect(east.get_by_role("button", name="Join the rematch")).to_be_visible()
    choose_from_menu(host, "Leave the table")
    expect(way_on := host.get_by_role("link", name="Front page")).to_be_in_viewport()
    way_on.click(trial=True, position={"x": 20, "y": 5})
    expect(host.get_by_role("region", name="Invitation")).to_be_hidden()
    snap(host, "rematch-dropped")
    east.clock.run_for(5000)
    expect(east.get_by_role("button", name="Rematch", exact=True)).to_be_visible()


def test_the_row_that_slides_under_a_double_tap_is_spared(new_page):
    page = new_page()
    open_table(page, "President")
    add_bots(page, 3)
    bots = page.locator("#waiting-roster [data-do=remove]")
    box = bots.first.bounding_box()
    mouse = page.context.new_cdp_session(page)

    def tap(when):
        place = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
        for event in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", place | {"type": event, "timestamp": when})

    tap(first := time.time())
    expect(bots).to_have_count(2)
    tap(first + 0.3)
    page.locator("[data-do=add_bot][data-level=expert]").first.press("Enter")
    expect(page.locator("#waiting-roster")).to_contain_text("Expert bot")
    expect(bots).to_have_count(3)
    tap(first + 2)
    expect(bots).to_have_count(2)


def test_a_rule_that_was_ticked_offline_is_saved_on_reconnecting(new_page, console_errors):
    page = new_page()
    open_table(page, "President")
    page.get_by_text("Change the rules").click()
    page.context.set_offline(True)
    page.get_by_label("Party", exact=True).check()
    expect(page.get_by_text("Your changes are not saved")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#waiting-rules")).to_contain_text("Four clears")
    console_errors[:] = [each for each in console_errors if not re.match("htmx:|.*net::ERR_", each)]


def test_the_big_screen_keeps_its_code_when_a_game_ends(new_page, snap):
    host, screen = new_page(), new_page(DESKTOP)
    open_table(host, "President")
    screen.goto(f"{host.url}screen/")
    start(host, screen)
    host.on("dialog", lambda dialog: dialog.accept())
    choose_from_menu(host, "End the session")
    expect(screen.locator("#me [data-over]")).to_be_attached()
    expect(screen.get_by_role("region", name="Invitation")).to_be_visible()
    snap(screen, "big-screen-ended")
