import socket

import pytest
from django.core import mail
from django.core.management import CommandError, call_command

from accounts.names import tidy
from tests.accounts.pages import PASSWORD


def logs_in(client, password, login="north"):
    return (
        client.post("/accounts/login/", {"login": login, "password": password}).status_code == 302
    )


def test_signing_up_needs_no_email_address(client, db):
    client.post("/accounts/signup/", {"username": "east", "password1": PASSWORD})
    assert client.get("/").context["me"].name == "east"


def test_an_account_logs_out_and_in_by_username_or_email(client, north, visit):
    client.post("/accounts/logout/")
    assert client.get("/").context["me"] is None
    assert not logs_in(visit(), "wrong")
    assert logs_in(visit(), PASSWORD)
    assert logs_in(visit(), PASSWORD, "north@example.org")


def test_changing_the_password(client, north, visit):
    new = "another long phrase"
    form = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    client.post("/accounts/password/change/", form)
    assert logs_in(visit(), new)


def test_changing_the_display_name(client, north):
    assert "at most 24" in client.post("/accounts/profile/", {"display_name": "x" * 25}).text
    page = client.post("/accounts/profile/", {"display_name": " <N>  orth "}, follow=True)
    assert "&lt;N&gt; orth" in page.text


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("a\n\tb", "a b"), ("\u202eevil\x00", "evil"), ("👩‍🚀", "👩‍🚀"), ("e\u0301", "é")],
)
def test_a_name_is_one_line_that_cannot_reorder_its_neighbours(typed, kept):
    assert tidy(typed) == kept


def test_without_mail_the_reset_page_says_whom_to_ask(client, db):
    assert "This site sends no mail" in client.get("/accounts/password/reset/").text


def test_with_mail_a_reset_link_is_sent(north, visit):
    visit().post("/accounts/password/reset/", {"email": north.email})
    assert "/accounts/password/reset/key/" in mail.outbox[-1].body


def test_a_mail_server_that_is_down_breaks_no_page(north, visit, settings, caplog):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        response = visit().post("/accounts/password/reset/", {"email": north.email})
    assert response.status_code == 302
    assert "Mail could not be sent" in caplog.text


def test_an_administrators_reset_link_works_once(north, visit, capsys):
    call_command("reset_link", "North")
    link, browser, new = capsys.readouterr().out.strip(), visit(), "another long phrase"
    browser.post(browser.get(link).url, {"password1": new, "password2": new})
    assert logs_in(visit(), new)
    assert visit().get(link).context["token_fail"]
    with pytest.raises(CommandError, match="No account"):
        call_command("reset_link", "nobody")


def test_the_admin_issues_reset_links_too(north, admin_client):
    form = {"action": "issue_reset_link", "_selected_action": north.pk}
    page = admin_client.post("/admin/accounts/player/", form, follow=True)
    assert "/accounts/password/reset/key/" in page.text
