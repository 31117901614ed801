"""A real server, set up by ``CARDNIGHT_SMTP_URL`` alone, mails a password reset over STARTTLS."""

import ssl
from urllib.parse import urlencode

import trustme

from tests.accounts.pages import PASSWORD
from tests.mail_server import running_mail_server
from tests.release.visitors import Visitor
from tests.server import Server

RESET = "/accounts/password/reset/"


def certified(authority, name):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(name).configure_cert(context)
    return context


def ask_for_a_reset(server):
    """Returns what the page then says."""
    visitor = Visitor(server.port)
    form = {"csrfmiddlewaretoken": visitor.token(), "email": "ann@example.org"}
    answer = visitor.ask("POST", RESET, urlencode(form))
    return visitor.read(answer.location) if answer.location else answer.text


def test_mail_and_its_password_go_only_to_a_server_that_proves_its_name(tmp_path):
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "trusted.pem")
    impostors = {
        "unable to get local issuer": certified(trustme.CA(), "127.0.0.1"),
        "IP address mismatch": certified(trusted, "mail.test"),
        "STARTTLS extension not supported": None,
    }
    with running_mail_server() as mail:
        settings = {
            "CARDNIGHT_SMTP_URL": f"smtp+tls://cards:p%40ss@127.0.0.1:{mail.server_address[1]}",
            "SSL_CERT_FILE": str(tmp_path / "trusted.pem"),
        }
        with Server(tmp_path / "data", **settings) as server:
            account = {"username": "ann", "email": "ann@example.org", "password1": PASSWORD}
            Visitor(server.port).submit("/accounts/signup/", account)

            for reason, impostor in impostors.items():
                mail.tls = impostor
                assert "is on its way" not in ask_for_a_reset(server)
                assert reason in server.log.read_text()
            assert (mail.calls, mail.log_ins, mail.delivered) == (3, [], [])

            mail.tls = certified(trusted, "127.0.0.1")
            assert "is on its way" in ask_for_a_reset(server)

    [message] = mail.delivered
    assert message["To"] == "ann@example.org"
    assert f"{server.url}{RESET}key/" in message.get_content()
    assert mail.log_ins == [("cards", "p@ss")]
    assert set(mail.heard_in_the_clear) <= {"ehlo", "starttls", "quit"}
