"""An upload, read as the organiser's answers so far have it."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from leagues.importing.columns import ColumnRole, ColumnRoles
from leagues.importing.dates import DateOrder
from leagues.importing.delimited import read_delimited
from leagues.importing.encodings import DETECTED
from leagues.importing.matching import NEW_MEMBER, names_in
from leagues.importing.plan import ImportPlan, make_plan
from leagues.importing.reader import read_sheets
from leagues.importing.rows import FileRow, Worksheet
from leagues.models import Import, League, Upload

UPLOADS_KEPT = 10


def keep_upload(
    league: League,
    file_name: str,
    sheets: Sequence[Worksheet],
    original: bytes = b"",
    encoding: str = "",
) -> Upload:
    """Of a workbook only the rows, since a big one is too slow to open for each answer."""
    content = zlib.compress(json.dumps([vars(sheet) for sheet in sheets]).encode(), level=1)
    older = league.uploads.order_by("-pk").values_list("pk", flat=True)[UPLOADS_KEPT - 1 :]
    league.uploads.filter(pk__in=list(older)).delete()
    return league.uploads.create(
        file_name=file_name,
        content=content,
        original=zlib.compress(original, level=1) if encoding else b"",
        encoding=_as_before(league, encoding),
    )


def discard(upload: Upload) -> bool:
    """Returns whether it was still there: someone may just have confirmed it."""
    return Upload.objects.filter(pk=upload.pk).delete()[0] > 0


def _as_before(league: League, encoding: str) -> str:
    """A code page that cannot be detected is chosen once, and holds for the league's next file."""
    if not encoding or encoding.startswith("utf"):
        return encoding
    imports = league.imports.exclude(state=Import.State.UNDONE).order_by("pk")
    last = imports.exclude(encoding="").exclude(encoding__startswith="utf").last()
    return last.encoding if last and last.encoding not in DETECTED else encoding


def plan_for(upload: Upload) -> ImportPlan:
    order = DateOrder(upload.date_order) if upload.date_order else None
    reading = read_sheets(mended_sheets(upload), order, roles_for(upload))
    return make_plan(upload.league, reading, _chosen(upload), upload.corrections)


def sheets_of(upload: Upload, encoding: str) -> list[Worksheet]:
    if upload.original:
        return [read_delimited(zlib.decompress(upload.original), encoding)]
    return [
        Worksheet(
            list(map(FileRow._make, kept["rows"])), kept["name"], kept["hidden"], kept["delimited"]
        )
        for kept in json.loads(zlib.decompress(upload.content))
    ]


def mended_sheets(upload: Upload) -> list[Worksheet]:
    sheets = sheets_of(upload, upload.encoding)
    return [replace(sheet, rows=list(_mended(sheet.rows, upload.mends))) for sheet in sheets]


def roles_in(league: League) -> dict[str, ColumnRole]:
    """As its imports had them, so that a growing spreadsheet is asked about once."""
    imports = league.imports.exclude(state=Import.State.UNDONE).order_by("pk")
    said = imports.values_list("columns", flat=True)
    return {key: ColumnRole(role) for columns in said for key, role in columns.items()}


def roles_for(upload: Upload) -> ColumnRoles:
    return roles_in(upload.league) | {key: ColumnRole(role) for key, role in upload.columns.items()}


def _mended(rows: Iterable[FileRow], mends: Mapping[str, list[str]]) -> Iterator[FileRow]:
    for row in rows:
        if row.key not in mends:
            yield row
        elif any(mends[row.key]):
            yield row._replace(cells=mends[row.key])


def _chosen(upload: Upload) -> dict[str, int]:
    """“New member” no longer holds once another import has made somebody of that name."""
    chosen = dict(upload.matches)
    later = names_in(upload.league).filter(source__created_at__gt=upload.created_at)
    for key, imported_at in later.values_list("key", "source__created_at"):
        when = upload.made_new_at.get(key)
        if chosen.get(key) == NEW_MEMBER and not (
            when and datetime.fromisoformat(when) > imported_at
        ):
            del chosen[key]
    return chosen
