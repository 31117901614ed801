"""The front page, the account pages, choosing a face, and passing a link on."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_an_evening import sign_up
from tests.browser.test_looking_back_in_small_spaces import FAULTS

SMALLEST = {"width": 320, "height": 568}
PLAIN_HTTP = "delete Navigator.prototype.clipboard; delete Navigator.prototype.share;"
INTO_A_DIALOG = """(box) => {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.append(box, document.createElement("textarea"));
  dialog.showModal();
}"""
SHARE_SHEET = """navigator.share = async ({ url }) => {
  window.shared = url;
  if (window.failure) throw new DOMException("", window.failure);
};"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_fits(page, *addresses):
    for address in addresses:
        page.goto(address)
        assert page.locator(".masthead").bounding_box()["height"] < 60, address
        assert [page.evaluate(FAULTS, size) for size in ("100%", "200%")] == [[], []], address


@pytest.fixture
def organiser(new_page):
    """On the members' page of a new league, with one invitation."""
    page = new_page(SMALLEST)
    page.goto("/accounts/signup/?next=/leagues/new/")
    sign_up(page, f"host{uuid4().hex[:8]}")
    page.get_by_label("Name", exact=True).fill("Wednesday Club")
    press(page, "Start the league")
    page.get_by_role("link", name="Members", exact=True).click()
    press(page, "Make an invitation link")
    expect(page.locator(".share")).to_be_visible()
    return page


def test_every_way_in_fits_the_smallest_phone_with_text_doubled(new_page, organiser):
    invitation, members = organiser.locator(".share .link").inner_text(), organiser.url
    assert_accessible(organiser)
    stranger = new_page(SMALLEST)
    stranger.goto("/")
    expect(stranger.get_by_role("button", name="Play President")).to_be_in_viewport(ratio=1)
    assert_accessible(stranger)
    open_to_all = (
        "signup inactive confirm-email confirm-email/old password/reset password/reset/done"
    )
    open_to_all += " password/reset/key/1-old password/reset/key/done login"
    assert_fits(stranger, "/", invitation, *(f"/accounts/{page}/" for page in open_to_all.split()))

    stranger.goto(invitation)
    stranger.get_by_label("Your name").fill("East")
    press(stranger, "Join the league")
    expect(stranger.get_by_text("Welcome to")).to_be_visible()
    assert_fits(stranger, "/", "/accounts/profile/")

    own = "profile email delete logout reauthenticate password/change"
    assert_fits(organiser, *(f"/accounts/{page}/" for page in own.split()))
    assert_fits(organiser, "/leagues/", members, members.replace("members", "crest"))
    for tab in organiser.locator(".league-tabs a").all():
        box = tab.bounding_box()
        assert 0 <= box["x"] <= SMALLEST["width"] - box["width"]


def test_a_face_is_chosen_and_previewed_with_no_script(new_page, organiser):
    page = new_page(java_script_enabled=False, storage_state=organiser.context.storage_state())
    page.goto("/accounts/profile/")
    page.get_by_role("radio", name="Walrus").check()
    page.get_by_role("radio", name="Plum").check()
    expect(page.locator(".layer:visible")).to_have_count(2)
    expect(page.locator(".layer:visible .hue-plum")).to_be_visible()
    expect(page.locator(".layer:visible [href$='#walrus']")).to_be_attached()
    press(page, "Save")
    expect(page.locator(".masthead .hue-plum [href$='#walrus']")).to_be_attached()
    organiser.goto("/accounts/profile/")
    assert_accessible(organiser)


@pytest.mark.parametrize("browser", ["", PLAIN_HTTP], ids=["clipboard", "plain HTTP"])
def test_a_link_is_copied_even_from_a_modal_dialog(organiser, browser):
    organiser.add_init_script(browser)
    organiser.reload()
    link = organiser.locator(".share .link").inner_text()
    organiser.locator(".share").evaluate(INTO_A_DIALOG)
    press(organiser, "Copy")
    expect(organiser.get_by_text("Link copied")).to_be_visible()
    expect(organiser.get_by_role("button", name="Copy")).to_be_focused()
    organiser.locator("dialog > textarea").press("ControlOrMeta+v")
    expect(organiser.locator("dialog > textarea")).to_have_value(link)


def test_a_copy_that_failed_says_so_and_selects_the_link(organiser):
    organiser.add_init_script(f"{PLAIN_HTTP} document.execCommand = () => false;")
    organiser.reload()
    press(organiser, "Copy")
    expect(organiser.locator(".share [role=status]")).to_contain_text("Not copied")
    expect(organiser.locator(".share .link")).to_have_text(
        organiser.evaluate("`${getSelection()}`")
    )
    expect(organiser.get_by_role("button", name="Share")).to_be_hidden()


def test_share_opens_the_browsers_sheet_and_copies_only_if_that_fails(organiser):
    organiser.add_init_script(SHARE_SHEET)
    organiser.reload()
    status = organiser.locator(".share [role=status]")
    organiser.evaluate("window.failure = 'AbortError'")
    press(organiser, "Share")
    expect(organiser.locator(".share .link")).to_have_text(organiser.evaluate("window.shared"))
    expect(status).to_be_empty()
    organiser.evaluate("window.failure = 'NotAllowedError'")
    press(organiser, "Share")
    expect(status).to_have_text("Link copied")
