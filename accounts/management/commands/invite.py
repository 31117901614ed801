from typing import Any

from django.core.management.base import BaseCommand

from accounts.invitations import sign_up_link


class Command(BaseCommand):
    help = "Print a link that lets people sign up for a week, when CARDNIGHT_INVITED_ONLY is set."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(sign_up_link())
