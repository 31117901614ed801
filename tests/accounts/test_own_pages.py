"""Every page that allauth serves is the site's own, in plain words, and leads on."""

import re
from pathlib import Path

import allauth
import pytest
from allauth.account import urls
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.urls import reverse

from accounts.links import password_reset_link
from accounts.models import Player
from tests.accounts.pages import PASSWORD, links_to

ALLAUTH = Path(allauth.__file__).parent
WRONG = {"key": "wrong", "uidb36": "1"}
NEW = {"password1": "another long phrase", "password2": "another long phrase"}


def is_allauths(template):
    return Path(template.origin.name).is_relative_to(ALLAUTH)


def own(page):
    """What the page says, once it is known to be ours and to have a way on."""
    assert [each.name for each in page.templates if is_allauths(each)] == []
    main = re.search(r"<main.*</main>", page.text, re.DOTALL)[0]
    assert "<a" in main or "<button" in main
    assert "placeholder" not in main
    return " ".join(main.split())


@pytest.mark.parametrize("who", ["stranger", "guest", "account", "account with no password"])
@pytest.mark.parametrize("has_mail", [False, True])
def test_no_route_falls_back_to_allauths_template(venue, north, visit, settings, who, has_mail):
    settings.MAIL_IS_SET_UP = has_mail
    if who == "account with no password":
        north.set_unusable_password()
        north.save()
    for route in urls.urlpatterns:
        keys = {name: WRONG[name] for name in route.pattern.regex.groupindex}
        for method in ("get", "post"):
            browser = visit(north if "account" in who else None)
            if who == "guest":
                session = browser.session
                session["guest"] = Player.without_account("East").pk
                session.save()
            page = getattr(browser, method)(reverse(route.name, kwargs=keys), follow=True)
            if page.status_code != 405:
                own(page)


def test_the_log_in_says_what_to_type_and_what_was_wrong(north, visit):
    said = own(visit().post("/accounts/login/", {"login": "north", "password": "wrong"}))
    assert ">Username or email<" in said
    assert "That username and password do not match." in said


def test_a_used_reset_link_offers_a_new_one(north, visit):
    browser, link = visit(), password_reset_link(north)
    form = browser.get(link, follow=True)
    assert "New password, again" in own(form)
    browser.post(form.request["PATH_INFO"], NEW)
    assert "This link no longer works" in own(visit().get(link, follow=True))


def test_a_suspended_account_is_told_so_but_only_with_its_password(north, visit):
    Player.objects.update(is_active=False)

    def log_in(password):
        form = {"login": "north", "password": password}
        return own(visit().post("/accounts/login/", form, follow=True))

    assert "This account is suspended" in log_in(PASSWORD)
    assert "suspended" not in log_in("wrong")


def test_an_old_link_that_confirms_an_address_still_works(client, north):
    link = reverse(
        "account_confirm_email", args=[EmailConfirmationHMAC(EmailAddress.objects.get()).key]
    )
    assert "Is this your address?" in own(client.get(link))
    assert "Your email address is north@example.org." in own(client.post(link, follow=True))
    assert "This link no longer works" in own(client.get(link))


def test_an_account_with_no_password_can_choose_one(make_player, visit):
    player = make_player("South")
    player.set_unusable_password()
    player.save()
    page = visit(player).post("/accounts/password/set/", NEW, follow=True)
    assert "Your password is saved." in own(page)


def test_the_header_offers_signing_up_only_to_those_who_can(north, client, visit, settings):
    assert links_to(visit().get("/leagues/"), "Sign up") == ["/accounts/signup/?next=/leagues/"]
    assert links_to(client.get("/leagues/"), "Sign up") == []
    settings.INVITED_ONLY = True
    assert links_to(visit().get("/leagues/"), "Sign up") == []
