"""The languages with the longest words, on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from games.rules.president.presets import PRESETS
from tests.browser.crowds import Crowd, open_tables
from tests.browser.geometry import LAID_OUT, faults
from tests.browser.tables import accept_invitation, play_until, start
from tests.browser.test_layout import ABROASTA, HOUSE_RULED, OVERHEAD, hold_on
from tests.browser.test_nothing_in_the_way import OLD_PHONE

ENDING = ".podium, .awards li, #afterwards .button"

# A word may be broken only where the browser hyphenates, which takes a dictionary that this one
# may lack. So none may be.
MISFITS = """() => {
  const within = document.querySelector("dialog[open]") ?? document.body;
  const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  const [range, misfits] = [document.createRange(), new Set()];
  while (texts.nextNode()) {
    const { currentNode: text, currentNode: { parentElement: parent } } = texts;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    if (parent.closest(".unseen, .skip, .link, #ticker, #splash, bdi, svg, select")) continue;
    const frame = parent.closest(".button, .banner, .panel, .title, .awards li, dialog, body");
    const { left, right } = frame.getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const boxes = [...range.getClientRects()].filter((box) => box.width > 1);
      if (new Set(boxes.map((box) => box.top)).size > 1) misfits.add(`“${word}” is broken`);
      if (boxes.some((box) => box.left < Math.max(0, left) - 1)
        || boxes.some((box) => box.right > Math.min(innerWidth, right) + 1))
        misfits.add(`“${word}” runs over`);
    }
  }
  return [...misfits];
}"""
OPEN_ALL = "all => all.forEach((details) => { details.open = true; })"


@pytest.fixture
def page(new_page):
    return new_page(OLD_PHONE, locale="de")


@pytest.fixture
def look(page, snap, request):
    """Notes what does not fit, so that one run finds it all."""
    found = {}

    def look(name, parts=None):
        page.evaluate(LAID_OUT)
        snap(page, f"german-{request.node.name.split('_')[1]}-{name}")
        if wrong := page.evaluate(MISFITS) + (faults(page, parts) if parts else []):
            found[name] = wrong

    look.found = found
    return look


def look_at_the_lobby(page, look):
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("[data-do=start]")).to_be_visible()
    look("lobby")
    page.locator("main details").evaluate_all(OPEN_ALL)
    look("set-up")


def look_at_the_ending(page, look):
    expect(page.locator(".awards li").first).to_be_visible()
    expect(page.locator("#afterwards .primary")).to_be_visible()
    look("ending", ENDING)


def look_at_the_menu(page, look):
    page.locator("[data-open=menu]").click()
    page.locator("#menu details").evaluate_all(OPEN_ALL)
    look("menu")
    page.keyboard.press("Escape")


def test_president_fits(server, page, look):
    """With every title and most house rules. Nobody is a bot, so each moment waits to be seen."""
    table = open_tables(server, table=(6, PRESETS["daifugo"].options))["table"]

    def as_nobody():
        page.goto("about:blank")
        page.context.clear_cookies()
        return page

    with Crowd(server, as_nobody, *table) as crowd:
        look_at_the_lobby(crowd.page_of(0), look)
        crowd.start()
        for name, region, words, shown in [
            ("lead", "actions", "data-my-turn", "[data-my-turn]"),
            ("result", "result", "hierarchy", ".hierarchy"),
            ("exchange", "actions", 'data-give="2"', "[data-give]"),
            ("trick", "caption", "Needs two cards", ".seat .title"),
        ]:
            crowd.page_of(crowd.play_to(region, words))
            expect(page.locator(shown).first).to_be_visible()
            look(name, HOUSE_RULED)
        hold_on(crowd.page_of(0))
        look("banner", HOUSE_RULED)
        look_at_the_menu(page, look)
        crowd.send(0, do="end")
        look_at_the_ending(page, look)
    assert look.found == {}


def test_abroasta_fits(page, look, new_page):
    page.goto("/tables/new/")
    page.locator("[name=name]").fill("North")
    page.locator("[name=game][value=abroasta]").check()
    page.locator("main form .primary").click()
    look_at_the_lobby(page, look)
    east = accept_invitation(new_page(), page.url, "East")
    start(page, east)
    play_until([page, east], "[data-phase=ready]")
    look("ready", ABROASTA)
    look_at_the_menu(page, look)
    play_until([page, east], ".pile")
    look("race", ABROASTA)
    play_until([page, east], "[data-phase=slap]")
    look("slap", ABROASTA)
    play_until([page, east], ".sheet-of-scores")
    look("scores", f"{OVERHEAD}, .seat, .sheet-of-scores")
    page.on("dialog", lambda question: question.accept())
    page.locator("[data-do=end]").dispatch_event("click")
    look_at_the_ending(page, look)
    assert look.found == {}


def test_a_french_newcomers_first_screens_fit(new_page):
    page = new_page(OLD_PHONE, locale="fr")
    page.goto("/rules/president/")
    assert page.locator(".picture").first.evaluate("felt => felt.scrollWidth <= felt.clientWidth")
    page.goto("/rules/abroasta/")
    page.locator("main .primary").first.click()
    expect(page.locator(".racers > :last-child .dealer")).to_be_visible()
    page.evaluate(LAID_OUT)
    assert page.evaluate(MISFITS) == []
