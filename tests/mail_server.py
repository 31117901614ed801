"""A mail server on loopback, whose answers a test chooses."""

import base64
import email
import email.policy
import socketserver
import threading
from contextlib import contextmanager

import pytest


class MailServer(socketserver.TCPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation)
        self.answers = {}
        """By the start of a command, or "greeting", "message" or "hang up". Others get a yes."""
        self.hangs_up_at = ()
        self.calls, self.delivered = 0, []
        self.tls = None
        """An ``SSLContext``, to offer STARTTLS with, and a log-in after it."""
        self.log_ins, self.heard_in_the_clear = [], []


class Conversation(socketserver.StreamRequestHandler):
    encrypted = False

    def handle(self):
        self.server.calls += 1
        if "hang up" in self.server.answers or not self.answer("greeting", "220 Hello"):
            return
        while line := self.rfile.readline():
            command = line.decode().lower()
            if not self.encrypted:
                self.server.heard_in_the_clear.append(command.split()[0])
            if command.startswith(self.server.hangs_up_at):
                return
            if command.startswith("data"):
                self.take_message()
            elif command.startswith("ehlo") and self.server.tls:
                offer = "AUTH PLAIN" if self.encrypted else "STARTTLS"
                self.answer(command, f"250-Hello\r\n250 {offer}")
            elif command.startswith("starttls"):
                if not self.start_tls():
                    return
            elif command.startswith("auth plain"):
                _, user, password = base64.b64decode(line.split()[2]).decode().split("\0")
                self.server.log_ins.append((user, password))
                self.answer(command, "235 Welcome")
            else:
                self.answer(command, "221 Bye" if command.startswith("quit") else "250 OK")

    def start_tls(self):
        """Returns whether the caller accepted our certificate."""
        self.answer("starttls", "220 Go ahead")
        try:
            self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        except OSError:
            return False
        super().finish()
        self.setup()
        self.encrypted = True
        return True

    def finish(self):
        super().finish()
        if self.encrypted:
            self.request.close()

    def take_message(self):
        self.answer("data", "354 Go on")
        text = b"".join(iter(self.rfile.readline, b".\r\n"))
        if "message" not in self.server.answers:
            self.server.delivered.append(email.message_from_bytes(text, policy=email.policy.SMTP))
        self.answer("message", "250 OK")

    def answer(self, command, usual):
        chosen = (text for start, text in self.server.answers.items() if command.startswith(start))
        answer = next(chosen, usual)
        self.wfile.write(f"{answer}\r\n".encode())
        return answer == usual


@contextmanager
def running_mail_server():
    with MailServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def mail_server(settings):
    with running_mail_server() as server:
        settings.MAIL_IS_SET_UP = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server
