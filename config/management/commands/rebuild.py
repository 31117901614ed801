from functools import partial
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from config.schema import migrate_if_needed
from leagues.ledger.rebuilding import rebuild
from leagues.models import Result


class Command(BaseCommand):
    help = "Recompute every round's stats, and all results, standings and ratings."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_needed()
        rebuild(partial(tqdm, disable=None if options["verbosity"] else True))
        self.stdout.write(f"Rebuilt the figures of {Result.objects.count():,} sessions.")
