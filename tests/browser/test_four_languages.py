"""One table, at which nobody reads the same language as anyone else."""

import re

from django.utils import translation
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.geometry import faults
from tests.browser.tables import CORNER, play_until, start

OLD_PHONE = {"width": 320, "height": 568}
FIRST_AND_LAST = {
    "de": ("Präsident", "Arschloch"),
    "es": ("Presidente", "Culo"),
    "fr": ("Président", "Trou du cul"),
    "ja": ("大富豪", "大貧民"),
}
ENGLISH = re.compile(r"\b(the|your?|is|plays|passes|round|trick|cards?)\b", re.IGNORECASE)
ALL_WORDS = """() => [
  document.body.textContent,
  ...[...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel),
].join(" ").replaceAll("Card Night", "")"""


def words(page, english):
    with translation.override(page.locator("html").get_attribute("lang")):
        return translation.gettext(english)


def button(page, english):
    return page.get_by_role("button", name=words(page, english))


def sit_down(page, name):
    page.get_by_label(words(page, "Your name")).fill(name)
    button(page, "Take a seat").click()
    expect(page.locator("#me i")).to_be_attached()


def take_turn(page):
    playable = page.locator("#hand [data-card]:not([data-ui-dimmed])")
    if playable.count() and not page.locator("#hand [aria-pressed=true]").count():
        playable.first.click(position=CORNER)
    page.locator("[data-play]").click()


def test_one_table_in_four_languages_at_once(new_page, snap):
    de = new_page(OLD_PHONE, locale="de-DE")
    es, fr = new_page(locale="es-MX"), new_page(locale="fr-CA")
    ja = new_page(locale="en-US")
    pages = {"de": de, "es": es, "fr": fr, "ja": ja}

    def look(name):
        for language, page in pages.items():
            snap(page, f"four-languages-{name}-{language}")
            expect(page.locator("html")).to_have_attribute("lang", language)
            assert ENGLISH.findall(page.evaluate(ALL_WORDS)) == [], language

    de.goto("/tables/new/")
    de.get_by_label(words(de, "Your name")).fill("Nord")
    button(de, "Open the table").click()
    de.locator(".options > summary").click()
    de.locator(".options [name=rounds]").fill("2")
    de.locator(".options [name=hand_size]").fill("4")
    de.locator(".options").get_by_role("button", name=words(de, "Save")).click()
    expect(de.get_by_text(words(de, "Saved."))).to_be_visible()
    for page in (es, fr, ja):
        page.goto(de.url)
    # This one is on a borrowed phone, and picks a language before joining.
    ja.get_by_role("link", name="Language", exact=True).click()
    assert_accessible(ja)
    ja.get_by_role("button", name="日本語").click()
    expect(ja).to_have_url(de.url)
    for page, name in ((es, "Este"), (fr, "Sud"), (ja, "西")):
        sit_down(page, name)
    expect(de.locator("#waiting-roster")).to_contain_text("西")
    look("waiting")

    start(*pages.values())
    play_until([*pages.values()], "body:has(.play) [data-play]:enabled", turn=take_turn)
    look("turn")
    assert faults(de, ".game .button, .prompt, .seat, .caption, #hand button") == []
    play_until([*pages.values()], ".hierarchy", turn=take_turn)
    for language, (first, last) in FIRST_AND_LAST.items():
        expect(pages[language].locator(".hierarchy li").first).to_contain_text(first)
        expect(pages[language].locator(".hierarchy li").last).to_contain_text(last)
    look("titles")

    # Two swap languages in the middle of the session, and what was said before follows them.
    for page, name in ((es, "Français"), (fr, "Español")):
        button(page, "Table menu").click()
        page.locator("#menu summary:has(.globe)").click()
        with page.expect_navigation():
            page.get_by_role("button", name=name).click()
        expect(page.locator(".game")).to_be_visible()
    pages |= {"es": fr, "fr": es}
    expect(es.locator("#feed")).to_contain_text("passe")
    play_until([*pages.values()], "#me [data-over]", turn=take_turn)
    for page in pages.values():
        expect(button(page, "Rematch")).to_be_visible()
    look("over")
