import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from leagues.actions.errors import NotAllowed
from leagues.importing.confirming import confirm
from leagues.importing.dates import Order, OrderUnknown
from leagues.importing.plan import Plan, make_plan
from leagues.importing.reader import Reading, read_results
from leagues.importing.rows import LARGEST_FILE, Unreadable
from leagues.importing.summary import as_json
from leagues.importing.writing import carry_out
from leagues.models import Import, League
from leagues.tasks import settle_club


class Command(BaseCommand):
    help = "Imports a results spreadsheet (CSV, TSV or xlsx) into a league, or previews it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--league", metavar="SLUG", help="as in the league’s address")
        parser.add_argument(
            "--preview",
            action="store_true",
            help="print the file’s sessions and standings as JSON, and write nothing",
        )
        parser.add_argument(
            "--dates",
            choices=[order.value for order in Order],
            help="whether the day or the month comes first in a date such as 06/03/2026",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["preview"] and not options["league"]:
            raise CommandError("Give --league SLUG to import the file, or --preview to look at it.")
        reading = _read(options["file"], Order(options["dates"]) if options["dates"] else None)
        for note in reading.notes:
            self.stderr.write(f"Note: {note}", str)
        if options["preview"]:
            self.stdout.write(json.dumps(as_json(reading)))
        else:
            self._import(_league(options["league"]), reading, options["file"].name)

    def _import(self, league: League, reading: Reading, file_name: str) -> None:
        for interrupted in league.imports.filter(state__in=Import.BUSY):
            self.stdout.write(f"Finishing the work on {interrupted} first.")
            _carry_out(interrupted)
        plan = make_plan(league, reading)
        if plan.fresh or plan.problems:
            try:
                _carry_out(confirm(plan, file_name))
            except NotAllowed as error:
                raise CommandError(
                    f"{error}\nUpload the file on the site to sort this out."
                ) from None
        settle_club(league.club_id)
        self._report(plan)

    def _report(self, plan: Plan) -> None:
        added = f"{len(plan.fresh)} session{pluralize(plan.fresh)}"
        self.stdout.write(f"Added {added} to {plan.league}; it already had {plan.already_there}.")
        for match in plan.newcomers:
            self.stdout.write(f"New member: {match.new_name}")
        for season, count in plan.by_season(with_new=True):
            where = f"{season}, {season.starts_on} to {season.ends_on}" if season else "No season"
            self.stdout.write(f"{where}: {count} session{pluralize(count)}")
        for session in plan.lookalikes:
            same = "the league had a session of these players that day, with other places"
            self.stderr.write(f"Note: {session.row}: {same}. It now has both.", str)


def _read(path: Path, order: Order | None) -> Reading:
    try:
        with path.open("rb") as file:
            return read_results(file.read(LARGEST_FILE + 1), order)
    except OSError as error:
        raise CommandError(f"{path} cannot be opened: {error.strerror}.") from None
    except OrderUnknown as error:
        raise CommandError(f"{error} Say which comes first with --dates dmy|mdy.") from None
    except Unreadable as error:
        raise CommandError(error) from None


def _league(slug: str) -> League:
    try:
        return League.objects.select_related("club").get(slug=slug)
    except League.DoesNotExist:
        raise CommandError(f"There is no league at the address “{slug}”.") from None
    except DatabaseError as error:
        raise CommandError(f"The database is not ready ({error}). Start the site first.") from None


def _carry_out(source: Import) -> None:
    with tqdm(total=source.size, unit=" sessions", disable=None) as progress:
        for count in carry_out(source):
            progress.update(count)
