"""Two tables of a night play the same deal, and the comparison follows them."""

import json
from uuid import uuid4

from django.test import Client
from playwright.sync_api import expect

from accounts.models import Player
from tests.browser.accessibility import assert_accessible
from tests.browser.crowds import Crowd
from tests.browser.test_looking_back_in_small_spaces import FAULTS
from tests.leagues.duplicate.steps import seat
from tests.leagues.evenings import found
from tests.leagues.views.test_nights import planned

NAMES = ["North", "Friederike", "A rather long name here", *(f"Player {n}" for n in range(4, 10))]


def seat_a_night():
    """Runs in the server's shell."""
    owner, *players = [Player.objects.create(username=uuid4().hex, display_name=n) for n in NAMES]
    league, cookies = found(owner, *players, name="Same Cards"), []
    league.club.table_settings = {"president": {"options": {"rounds": 1}, "turn_seconds": None}}
    league.club.save()
    for player in players:
        phone = Client()
        phone.force_login(player)
        cookies.append(phone.session.session_key)
    one, two = seat(planned(league, same_deals=True), players[:4], players[4:])
    print(json.dumps([(one.code, cookies[:4]), (two.code, cookies[4:])]))


def play_out(crowd):
    crowd.play_until(lambda: crowd.screens[0].over)


def test_tables_that_play_a_deal_alike_tie_on_every_hand(server, new_page, snap):
    command = f"from {__name__} import seat_a_night; seat_a_night()"
    first, second = json.loads(server.run("shell", "--no-imports", "--command", command))
    with Crowd(server, new_page, *first) as one, Crowd(server, new_page, *second) as two:
        one.start()
        two.start()
        assert [screen.hand for screen in one.screens] == [screen.hand for screen in two.screens]
        page = one.page_of(0, {"width": 360, "height": 640})
        play_out(one)
        compare = page.get_by_role("link", name="Compare the hands")
        expect(compare).to_be_visible()
        snap(page, "same-deals-ending")
        compare.click()
        expect(page.get_by_text("Table 2 has not finished this round.")).to_be_visible()
        play_out(two)
    expect(page.get_by_text("50.0%")).to_have_count(8)
    expect(page.locator(".held-hand:visible")).to_have_count(4)
    snap(page, "same-deals-compared")
    assert_accessible(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    cut_off = "(tables) => tables.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert page.locator(".held-hand .scroll").evaluate_all(cut_off) == 0
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate(FAULTS, "100%") == []
    assert page.evaluate(FAULTS, "200%") == []
    page.get_by_role("link", name="Replay").last.click()
    expect(page.locator("#board")).to_be_visible()
