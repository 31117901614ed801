"""A spreadsheet with a counter, an old encoding and a slip in it, and then its correction."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_real_cards import press, sign_up

SLIP = """\
Week;Date;Game;Dvořák;North;East;Dna
1;2025-03-06;President;2;1;4;3
2;2025-03-13;Abroasta;1;2;3;4
"""


def upload(page, text):
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    page.get_by_label("Spreadsheet").set_input_files(file)
    press(page, "Preview")


def choose_encoding(page):
    page.get_by_label("Encoding").select_option(label="Dvořák · Windows-1250 (Central European)")
    press(page, "Read it again")
    expect(page.get_by_label("Dvořák", exact=True)).to_be_visible()


def test_a_spreadsheet_is_asked_about_corrected_and_undone(new_page, snap):
    page = new_page()
    page.goto("/accounts/signup/?next=/leagues/new/")
    sign_up(page)
    page.get_by_label("Name", exact=True).fill("Second Try")
    page.locator("main .primary").click()
    press(page, "Import results")

    upload(page, SLIP)
    page.get_by_label("Not a player").check()
    snap(page, "import-column")
    assert_accessible(page)
    press(page, "Read it again")
    choose_encoding(page)
    press(page, "Import 2 sessions")
    expect(page.get_by_text("Undo this import")).to_be_visible()

    upload(page, SLIP.replace("Dna", "Dana"))
    choose_encoding(page)
    page.get_by_label("Replace the old with the new").check()
    page.get_by_text("Is one of the columns not a player?").click()
    snap(page, "import-correction")
    assert_accessible(page)
    press(page, "Import 2 sessions")
    expect(page.get_by_text("Undo this import")).to_have_count(2)

    page.get_by_text("Undo this import").first.click()
    snap(page, "import-undo")
    press(page, "Undo it")
    expect(page.get_by_text("Undone", exact=True)).to_be_visible()
    page.get_by_role("link", name="Members", exact=True).click()
    expect(page.locator("main")).to_contain_text("Dna")
    expect(page.locator("main")).not_to_contain_text("Dana")
