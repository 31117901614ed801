"""Pages that change under their reader, on the evening that the pinned release left."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.release.evening import EVENING, LEAGUE, LINKS, MEMBERS, TABLES, server_on, unpack
from tests.release.visitors import Visitor, at_table

NARROW = {"width": 320, "height": 640}
REPLAY = f"{EVENING['sessions']['president']}rounds/1/"
SCROLLED = "grid => grid.scrollLeft"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with server_on(unpack(tmp_path_factory.mktemp("evening"))) as server:
        yield server


@pytest.fixture
def page_of(new_page, server):
    def page_of(name, path):
        page = new_page(NARROW)
        session = {"name": "sessionid", "value": EVENING["cookies"][name]["sessionid"]}
        page.context.add_cookies([session | {"url": server.url}])
        page.goto(path)
        return page

    return page_of


@pytest.fixture
def members(server):
    return [Visitor(server.port, EVENING["cookies"][name]) for name in MEMBERS]


def play_up_to_round(number, members):
    async def play():
        async with at_table(TABLES["waiting"]["path"], members) as table:
            host = table.players[0]
            if not host.screen.moment:
                await host.send(do="start")
            await table.play_until(lambda: f"Round {number}" in host.screen.text("status"))

    # Playwright holds this thread's event loop.
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(asyncio.run, play()).result()


def scroll_and_focus(grid):
    grid.focus()
    grid.evaluate("grid => grid.scrollTo(10, 0)")
    assert grid.evaluate(SCROLLED) == 10


def test_a_new_round_leaves_the_one_being_read_alone(page_of, members):
    play_up_to_round(3, members)
    page = page_of("Bob", "/sessions/12/")
    page.locator("summary", has_text="Round 2").click()
    grid = page.get_by_role("group", name="Round 2").and_(page.locator(".scroll"))
    scroll_and_focus(grid)

    play_up_to_round(4, members)
    expect(page.locator("summary", has_text="Round 3")).to_be_visible()
    expect(grid).to_be_visible()
    expect(grid).to_be_focused()
    assert grid.evaluate(SCROLLED) == 10


def test_new_figures_keep_what_is_open_typed_and_scrolled(page_of, members):
    session = page_of("Ann", EVENING["sessions"]["president"])
    session.get_by_text("Void this result").click()
    session.get_by_label("The reason").press_sequentially("Cat peek")
    rivals = page_of("Bob", f"{LEAGUE}rivals/?season=all")
    grid = rivals.locator("#fresh .scroll").first
    scroll_and_focus(grid)
    parts = (session.locator("#verdict table"), grid)
    before = [part.text_content() for part in parts]

    members[0].submit(f"{LEAGUE}results/4/ruling/", {"kind": "void", "reason": "Miscounted"})
    for part, text in zip(parts, before, strict=True):
        expect(part).not_to_have_text(text)
    session.keyboard.type("ed")
    expect(session.get_by_label("The reason")).to_have_value("Cat peeked")
    expect(grid).to_be_focused()
    assert grid.evaluate(SCROLLED) == 10


def test_a_page_says_when_it_no_longer_updates(page_of, console_errors, snap):
    page = page_of("Cat", LINKS["night"])
    page.context.set_offline(True)
    expect(page.get_by_text("Card Night is not answering")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Card Night is not answering")).to_be_hidden()

    # As on coming back from logging out in another tab.
    page.context.clear_cookies()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("This page no longer updates")).to_be_in_viewport()
    expect(page.get_by_text("Bring crisps")).to_be_visible()
    snap(page, "no-longer-updates")
    console_errors.clear()


def test_an_open_page_asks_for_nothing_until_it_is_told_of_a_change(page_of, members):
    page, asked = page_of("Cat", "/"), []
    page.clock.install()
    with page.expect_websocket() as opening:
        page.goto(LINKS["night"])
    page.on("request", lambda request: request.resource_type == "xhr" and asked.append(request))
    page.clock.run_for(4000)
    assert opening.value.url.endswith("/ws/pages/")
    assert asked == []

    before = page.locator("#fresh .list").last.text_content()
    members[0].submit(f"{LINKS['night']}answer/", {"coming": "no"})
    expect(page.locator("#fresh .list").last).not_to_have_text(before)
    assert len(asked) == 1


def hold_the_moves(page):
    """Until ``unroute_all`` lets them through."""
    page.route("**/?move=*", lambda route: None)


def test_a_replay_keeps_every_tap_on_a_slow_line_and_its_move_on_a_reload(page_of, snap):
    page = page_of("Bob", REPLAY)
    board = page.locator("#board")
    hold_the_moves(page)
    for _ in range(4):
        page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Back").click(force=True)
    page.unroute_all()
    expect(board).to_contain_text("4 of ")
    page.reload()
    expect(board).to_contain_text("4 of ")
    snap(page, "replay")

    page.locator(".moves a[href='?move=9']").last.click()
    expect(board).to_contain_text("9 of ")
    assert page.url.endswith("?move=9")


@pytest.mark.parametrize("milliseconds", [0, 1000], ids=["before the next move", "during it"])
def test_pause_holds_on_a_slow_line(page_of, milliseconds):
    page = page_of("Bob", f"{REPLAY}?move=3")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    hold_the_moves(page)
    page.clock.run_for(milliseconds)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(1000)
    page.unroute_all()
    page.clock.run_for(5000)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(page.locator("#board")).to_contain_text("3 of ")
    expect(page.get_by_label("Move", exact=True)).to_have_value("3")


def test_a_replay_says_when_a_move_cannot_be_fetched(page_of, console_errors):
    page = page_of("Bob", f"{REPLAY}?move=3")
    page.context.set_offline(True)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("That move could not be fetched")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#board")).to_contain_text("4 of ")
    expect(page.get_by_text("That move could not be fetched")).to_be_hidden()
    console_errors.clear()
