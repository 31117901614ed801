"""No page, frame or download gives a deal away before its reader has played it."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from games.access.seals import why_table_is_sealed
from games.access.televisions import may_show
from games.daily.tasks import set_pars
from games.live.socket.admission import admit
from games.models import Attempt
from games.review.reviewing import unreviewed
from tests.games.live.screens.test_secrecy import cards_in

ORNAMENTS = {"4C"}
"""On every error page."""


def addresses_of(session):
    """Every route of the site that takes a session or a table, and nothing else but a round."""
    values = {"code": session.code, "pk": session.pk, "session_id": session.pk, "number": 1}
    found = []
    for key, routes in get_resolver().reverse_dict.lists():
        for (pattern, names), *_ in (route[0] for route in routes if isinstance(key, str)):
            if re.match("(t|sessions)/", pattern) and names and all(map(values.get, names)):
                found.append("/" + pattern % values)
    return found


def answers(browser, session):
    return {address: browser.get(address) for address in addresses_of(session)}


def is_admitted(session, player, **route):
    scope = {"url_route": {"kwargs": {"code": session.code, **route}}, "session": {}}
    return admit(scope | {"user": player}) is not None


def history_of(session):
    return [f"/sessions/{session.pk}/{page}" for page in ("", "rounds/1/", "record.json")]


@pytest.fixture
def finished(daily):
    live = daily("North").play()
    set_pars()
    return live


def test_anothers_play_and_the_experts_are_closed_until_one_has_finished(
    finished, daily, visit, make_player
):
    midway, expert = daily("East").play(1), Attempt.objects.get(player=None).session
    assert len(addresses_of(finished.session)) >= 12
    for browser in (Client(), visit(make_player("South")), midway.browser):
        for address, page in (
            answers(browser, finished.session) | answers(browser, expert)
        ).items():
            assert page.status_code >= 300, address
            assert cards_in(page.text) <= ORNAMENTS, address
        board = browser.get("/daily/").text
        assert not re.search(r"/sessions/|\d(st|nd|rd|th)\b", board)
    for player in (None, midway.player):
        assert not is_admitted(finished.session, player)
        assert not is_admitted(finished.session, player, big_screen=True)
    assert not may_show(midway.player, finished.session)
    assert is_admitted(midway.session, midway.player)

    assert {midway.browser.get(each).status_code for each in history_of(midway.session)} == {403}
    midway.play()
    for session in (midway.session, finished.session, expert):
        assert {midway.browser.get(each).status_code for each in history_of(session)} == {200}
    assert len(cards_in(midway.browser.get(history_of(expert)[1]).text)) >= 28


def test_all_opens_with_the_end_of_the_day_but_to_someone_who_can_still_finish(
    finished, daily, move_clock
):
    midway, record = daily("East"), history_of(finished.session)[2]
    for minutes, statuses in ((11 * 60 + 58, [403, 403]), (3, [200, 403]), (15, [200, 200])):
        move_clock(minutes=minutes)
        assert [each.get(record).status_code for each in (Client(), midway.browser)] == statuses


def test_nobody_else_can_come_to_the_table(finished, daily):
    midway = daily("East")
    assert why_table_is_sealed(midway.session, finished.player)
    assert finished.browser.post(midway.session.get_absolute_url()).status_code == 403
    assert midway.session.seats.count() == 4


def test_no_frame_holds_a_card_before_it_is_dealt_to_the_reader_or_played(daily):
    live, read = daily(), 0

    def checked():
        nonlocal read
        events = live.events
        seen = {card for event in events for card in event.get("cards", ())}
        deal = max(n for n, event in enumerate(events) if event["type"] == "deal")
        if deal:
            # Earlier deals would let most of the deck through.
            seen = {card for event in events[deal - 3 :] for card in event.get("cards", ())}
        assert cards_in("".join(live.host.frames[read:])) <= seen | set(events[deal]["hands"][0])
        read = len(live.host.frames)
        return live.game.rounds == 2

    live.play_until(checked)
    assert len(cards_in("".join(live.host.frames))) > 20


def test_the_seed_is_in_no_page_frame_or_download(finished):
    seed, browser = finished.session.deals.seed, finished.browser
    pages = [*answers(browser, finished.session).values(), browser.get("/daily/"), browser.get("/")]
    texts = [*(page.text for page in pages), *finished.host.frames, repr(finished.room.table)]
    assert not any(seed in text for text in texts)


def test_ones_own_data_holds_no_deal(daily):
    live = daily().play(1)
    assert not unreviewed(live.session.rounds.all())
    download = live.browser.get("/accounts/data.json")
    assert "games.attempt" in download.text
    assert live.session.deals.seed not in download.text
    assert cards_in(download.text) == set()
    assert unreviewed(live.give_up().session.rounds.all())


def test_an_administrator_is_kept_in_the_dark_like_anyone(finished, daily, make_player, visit):
    admin = make_player("Admin")
    admin.is_staff = admin.is_superuser = True
    admin.save()
    deal, played = finished.session.events.first(), finished.session.rounds.first()
    pages = [f"/admin/games/event/{deal.pk}/change/", f"/admin/games/round/{played.pk}/change/"]
    assert [visit(admin).get(page).status_code for page in pages] == [302, 302]
    daily(admin).give_up()
    assert [visit(admin).get(page).status_code for page in pages] == [200, 200]
