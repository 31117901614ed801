"""Brings the database up to date, for the commands that may be the first to use it."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def migrate_if_needed() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        print("Setting up the database ...", flush=True)
        call_command("migrate", interactive=False, verbosity=0)
