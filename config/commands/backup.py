"""``cardnight backup FILE``: everything, as it is at one moment."""

import argparse
import os
from pathlib import Path

import django
from django.db import DatabaseError

from config.environment import SetupError


def main(arguments: list[str]) -> int:
    about = "Save all of Card Night’s data in one file. Games can go on meanwhile."
    parser = argparse.ArgumentParser("cardnight backup", description=about)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    options = parser.parse_args(arguments)
    if options.file.exists() and not options.file.is_file():
        raise SetupError(f"{options.file} is not a file. Give the backup a name of its own.")
    if options.file.exists() and not options.overwrite:
        raise SetupError(f"{options.file} exists. Choose another name, or add --overwrite.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()

    from config.backups.keeping import note_made_elsewhere
    from config.backups.read_only import readable_database
    from config.backups.writing import write_backup

    try:
        with readable_database(scratch=options.file.parent):
            rows = write_backup(options.file)
    except OSError as error:
        raise SetupError(f"cannot write {options.file}: {error.strerror}.") from error
    except DatabaseError as error:
        raise SetupError(f"cannot read the database: {error}") from error
    note_made_elsewhere()
    print(f"Saved {rows:,} rows to {options.file}. Keep it private: it can log anyone in.")
    return 0
