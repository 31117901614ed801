from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from accounts.links import shareable
from config.schema import migrate_if_needed
from leagues.demo import make_demo, remove_demo


class Command(BaseCommand):
    help = (
        "Fill a public demo league with two seasons of simulated play, replacing any earlier one."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--remove", action="store_true", help="take it all out again")

    def handle(self, *args: Any, remove: bool, **options: Any) -> None:
        migrate_if_needed()
        removed = remove_demo()
        if remove:
            self.stdout.write("The demo is removed." if removed else "There is no demo to remove.")
            return
        league, owner, password = make_demo()
        self.stdout.write(f"The demo league is at {shareable(league.get_absolute_url())}")
        self.stdout.write(f"login: {owner.username}\npassword: {password}")
