"""``cardnight restore FILE``: brings a backup back, into either kind of database."""

import argparse
import os
from contextlib import ExitStack
from pathlib import Path

import django
from django.conf import settings
from django.db import DatabaseError, connection

from config.commands.serve import claim_data_folder
from config.environment import SetupError


def main(arguments: list[str]) -> int:
    about = "Bring back a backup. Stop the server first."
    parser = argparse.ArgumentParser("cardnight restore", description=about)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--overwrite", action="store_true", help="replace the data that is there")
    options = parser.parse_args(arguments)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    # With just one connection of our own, any other must be a running server's.
    connection.settings_dict["OPTIONS"].pop("pool", None)
    with ExitStack() as running:
        claim_data_folder(running)
        try:
            _restore(options.file, options.overwrite)
        except (DatabaseError, OSError) as error:
            raise SetupError(f"the backup could not be restored: {error}") from error
    return 0


def _restore(file: Path, overwrite: bool) -> None:
    from config.backups.reading import Backup
    from config.backups.restoring import holds_data, restore

    backup = Backup(file)
    if holds_data() and not overwrite:
        raise SetupError("the database has data already. To replace it, add --overwrite.")
    kept = restore(backup)
    print(f"Restored the backup of {backup.made_at[:16].replace('T', ' ')} UTC.")
    if kept:
        print(f"What it replaced is in {kept}")
    if os.environ.get("CARDNIGHT_SECRET_KEY") and backup.secret_key != settings.SECRET_KEY:
        print(
            "CARDNIGHT_SECRET_KEY is not the backup’s, so everyone will be logged out and guests "
            "forgotten. To avoid that, set it to secret_key from manifest.json in the backup."
        )
