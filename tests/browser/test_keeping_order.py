"""A heckler, as the host, another player, the big screen and an administrator meet them."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.tables import accept_invitation, open_table, start

ADMINISTRATOR = """
from django.test import Client
from accounts.models import Player
client = Client()
client.force_login(Player.objects.create(username="root", is_staff=True, is_superuser=True))
print(client.session.session_key)
"""


def watch(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Just watch").click()
    expect(page.locator("#me i")).to_be_attached()
    return page


def say(page, text):
    page.get_by_label("Say something").fill(text)
    page.keyboard.press("Enter")


def forgive_refused_pages(console_errors):
    console_errors[:] = [error for error in console_errors if "status of 403" not in error]


def test_the_host_quietens_a_heckler_and_relents(new_page, snap, console_errors):
    host, television = new_page(), new_page(DESKTOP)
    host.on("dialog", lambda question: question.accept())
    link = open_table(host, "President", "Ann")
    bob = accept_invitation(new_page(DESKTOP), link, "Bob")
    start(host, bob)
    television.goto(f"{link}screen/")
    expect(television.locator(".game")).to_be_visible()
    fan = watch(new_page(DESKTOP), link, "ann")
    expect(fan.locator("#banners")).to_have_text("You are watching. Take a seat")

    say(fan, "I resign")
    expect(host.locator("#ticker .said")).to_have_text("ann 2 watching I resign")
    say(bob, "That was not Ann")
    expect(television.locator("#spoken .spoken")).to_have_count(2)
    host.locator("#talk-toggle").click()
    expect(host.locator("#feed li:visible")).to_have_count(2)
    assert_accessible(host)
    snap(host, "order-chat")

    bob.get_by_role("button", name="Options for ann 2").click()
    expect(bob.locator("#speaker .choice:visible")).to_have_count(1)
    bob.get_by_role("button", name="Hide their chat").click()
    bob.reload()
    expect(bob.locator("#feed .chat:visible")).to_have_text(["Bob That was not Ann"])
    bob.get_by_role("button", name="Show ann 2 again").click()
    expect(bob.locator("#feed .chat:visible")).to_have_count(2)

    host.get_by_role("button", name="Options for ann 2").click()
    assert_accessible(host)
    host.get_by_role("button", name="Mute them").click()
    expect(fan.locator("#voice")).to_have_text("The host has muted you.")
    expect(fan.get_by_label("Say something")).to_be_hidden()
    host.get_by_role("button", name="Options for ann 2").click()
    host.get_by_role("button", name="Remove them").click()
    expect(fan.get_by_role("heading", name="You were removed")).to_be_visible()
    expect(television.locator("#spoken")).not_to_contain_text("I resign")

    host.get_by_role("button", name="Table menu").click()
    host.get_by_text("Who is here").click()
    host.get_by_text("Keep order").click()
    host.get_by_role("button", name="Lock", exact=True).dblclick(delay=100)
    expect(host.get_by_role("button", name="Unlock")).to_be_focused()
    assert_accessible(host)
    snap(host, "order-roster")
    late = new_page()
    late.goto(link)
    expect(late.get_by_role("heading", name="This table is locked")).to_be_visible()

    host.get_by_role("button", name="Let back ann 2").click()
    expect(host.locator("#roster")).not_to_contain_text("Removed")
    fan.get_by_role("link", name="Try again").click()
    expect(fan.locator("#voice")).to_have_text("The host has muted you.")
    host.get_by_role("button", name="Unmute ann 2").press("Enter")
    expect(host.get_by_role("button", name="Mute ann 2", exact=True)).to_be_focused()
    say(fan, "Sorry")
    expect(bob.locator("#feed .chat").last).to_have_text("ann 2 watching Sorry")
    forgive_refused_pages(console_errors)


def test_an_administrator_renames_suspends_and_ends(server, new_page, snap, console_errors):
    host, admin = new_page(), new_page(DESKTOP)
    link = open_table(host, "President", "Hostess")
    fan = watch(new_page(DESKTOP), link, "Rude")
    say(fan, "Boo")
    key = server.run("shell", "--no-imports", "-c", ADMINISTRATOR).strip()
    admin.context.add_cookies([{"name": "sessionid", "value": key, "url": server.url}])

    def choose(address, action):
        admin.goto(address)
        admin.locator(".action-select").check()
        admin.locator("[name=action]").select_option(action)
        admin.get_by_role("button", name="Go", exact=True).click()
        expect(admin.get_by_role("link", name="Cancel")).to_be_visible()

    choose("/admin/accounts/player/?q=Rude", "rename")
    admin.get_by_label("Rude").fill("Renamed")
    snap(admin, "order-renaming")
    admin.get_by_role("button", name="Rename").click()
    expect(host.locator("#feed .chat")).to_have_text("Renamed watching Boo")

    choose("/admin/accounts/player/?q=Renamed", "suspend")
    admin.get_by_role("button", name="Suspend").click()
    expect(fan.get_by_role("heading", name="You are suspended")).to_be_visible()
    snap(fan, "order-suspended")

    choose(f"/admin/games/gamesession/?q={link.split('/')[-2]}", "end")
    snap(admin, "order-ending")
    admin.get_by_role("button", name="End them").click()
    expect(host.locator("#ticker")).to_contain_text("An administrator has ended this session.")
    forgive_refused_pages(console_errors)
