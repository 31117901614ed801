from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.links import password_reset_link
from accounts.models import Player


class Command(BaseCommand):
    help = "Print a link with which a player can choose a new password. It works once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, username: str, **options: Any) -> None:
        accounts = Player.objects.filter(kind=Player.Kind.ACCOUNT)
        if not (player := accounts.filter(username__iexact=username).first()):
            raise CommandError(f"No account has the username {username!r}.")
        self.stdout.write(password_reset_link(player))
