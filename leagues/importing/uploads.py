"""An upload, and the organiser's answers to what the reader could not settle."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from django.http import QueryDict

from leagues.importing.dates import Order
from leagues.importing.plan import Plan, make_plan
from leagues.importing.reader import read_sheets
from leagues.importing.rows import Problem, Row, Sheet
from leagues.models import League, Upload

UPLOADS_KEPT = 10
# Django takes at most 1,000 fields in a form.
MOST_FIELDS = 900


class Mend(NamedTuple):
    problem: Problem
    cells: list[tuple[str, str]]
    """Heading and value. There are none if the problem cannot be mended on the page."""


def keep_upload(league: League, file_name: str, sheets: Sequence[Sheet]) -> Upload:
    """Keeps the rows and not the file, since a big workbook is too slow to open for each answer."""
    content = zlib.compress(json.dumps([vars(sheet) for sheet in sheets]).encode(), level=1)
    older = league.uploads.order_by("-pk").values_list("pk", flat=True)[UPLOADS_KEPT - 1 :]
    league.uploads.filter(pk__in=list(older)).delete()
    return league.uploads.create(file_name=file_name, content=content)


def plan_for(upload: Upload) -> Plan:
    order = Order(upload.date_order) if upload.date_order else None
    sheets = [
        Sheet(**kept | {"rows": list(_mended(kept["rows"], upload.mends))})
        for kept in json.loads(zlib.decompress(upload.content))
    ]
    return make_plan(upload.league, read_sheets(sheets, order), upload.matches)


def _mended(rows: Iterable[list[Any]], mends: Mapping[str, list[str]]) -> Iterator[Row]:
    for row in map(Row._make, rows):
        if row.key not in mends:
            yield row
        elif any(mends[row.key]):
            yield row._replace(cells=mends[row.key])


def offer_mends(problems: Sequence[Problem]) -> Iterator[Mend]:
    fields = 0
    for problem in problems:
        values = problem.row.cells if problem.row else ()
        cells = [
            (heading.strip() or f"Column {column}", value)
            for column, (heading, value) in enumerate(
                zip_longest(problem.headings, values, fillvalue=""), 1
            )
        ]
        fields += len(cells) + 1
        yield Mend(problem, cells if fields <= MOST_FIELDS else [])


def record_answers(upload: Upload, posted: QueryDict) -> None:
    if "start_over" in posted:
        upload.date_order, upload.mends = "", {}
    if posted.get("dates") in list(Order):
        upload.date_order = str(posted["dates"])
    if "seasons_asked" in posted:
        upload.adds_seasons = "adds_seasons" in posted
    left_out = posted.getlist("leave_out")
    for field, values in posted.lists():
        match field.replace("\0", "").split(":", 1):
            case ["row", key]:
                cells = [value.replace("\0", "") for value in values]
                upload.mends[key] = [] if key in left_out else cells
            case ["name", key] if values[0].isdecimal() and len(values[0]) < 19:
                upload.matches[key] = int(values[0])
    upload.save(update_fields=["date_order", "mends", "matches", "adds_seasons"])
