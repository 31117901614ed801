"""A mail server on loopback, whose answers a test chooses."""

import email
import email.policy
import socketserver
import threading

import pytest


class MailServer(socketserver.TCPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation)
        self.answers = {}
        """By the start of a command, or "greeting", "message" or "hang up". Others get a yes."""
        self.hangs_up_at = ()
        self.calls, self.delivered = 0, []


class Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.calls += 1
        if "hang up" in self.server.answers or not self.answer("greeting", "220 Hello"):
            return
        for line in self.rfile:
            command = line.decode().lower()
            if command.startswith(self.server.hangs_up_at):
                return
            if command.startswith("data"):
                self.take_message()
            else:
                self.answer(command, "221 Bye" if command.startswith("quit") else "250 OK")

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


@pytest.fixture
def mail_server(settings):
    with MailServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.MAIL_IS_SET_UP = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server
        server.shutdown()
