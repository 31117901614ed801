import re

import pytest

from games.rules.cards import DECK


def cards_in(html):
    """In any of the three ways in which a page can name a card."""
    codes = set(re.findall(r'["#]([2-9TJQKA][SDHC])"', html))
    return {card for card in DECK if card in codes or card.name in html or card.sign in html}


def check_each_frame(live, viewers, public):
    read = dict.fromkeys(viewers, 0)

    def checked():
        for tab in viewers:
            own = set() if tab.seat is None else public(tab.seat)
            assert cards_in("".join(tab.frames[read[tab] :])) <= public(None) | own
            read[tab] = len(tab.frames)
        return live.game.rounds == 1

    live.play_until(checked)
    assert all(len(cards_in("".join(tab.frames))) > 10 for tab in viewers)


@pytest.fixture
def audience(guest):
    return lambda live: [*live.tabs, live.visitor(guest("Watcher")), live.visitor(None)]


def test_no_frame_of_president_holds_a_card_that_its_viewer_may_not_see(table, audience):
    live = table().start()
    hands = live.events[0]["hands"]

    def may_see(seat):
        played = {card for event in live.events for card in event.get("cards", ())}
        return played if seat is None else set(hands[seat])

    check_each_frame(live, audience(live), may_see)


def test_no_frame_of_abroasta_does_and_before_go_not_even_ones_own(table, audience):
    live = table("abroasta").start()
    hands = live.events[0]["hands"]

    def may_see(seat):
        events = live.events
        if seat is None:
            # The empty places name their aces, and the rules name the 4♣.
            return {"AS", "AD", "AH", "AC", "4C"} | {e["card"] for e in events if "card" in e}
        return set(hands[seat]) if any(event["type"] == "go" for event in events) else set()

    check_each_frame(live, audience(live), may_see)


def test_refusals_before_go_do_not_tell_which_cards_a_hand_holds(table):
    live = table("abroasta", 2).start()
    assert {live.host.move("lay", card) for card in DECK} == {"Wait for go."}


def test_a_tables_pages_hold_no_card_at_all(table, visit):
    live = table().start()
    page = visit(live.host.player).get(live.session.get_absolute_url()).text
    assert "ws-connect" in page
    assert cards_in(page) == set()


def test_someone_who_left_no_longer_sees_the_hand(short_game):
    live = short_game()
    live.host.send(do="leave")
    assert live.host.hand == []
