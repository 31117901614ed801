"""The page that an upload has come to: a question, rows to mend, or the preview."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from django.utils.html import format_html

from leagues.importing.answers import PageSnapshot
from leagues.importing.choices import Choices
from leagues.importing.columns import Column, ColumnRole, ColumnsUnsure
from leagues.importing.dates import DateOrderUnknown
from leagues.importing.encodings import LABELS, UTF_8, label_of, non_ascii_names, respell
from leagues.importing.header import column_label
from leagues.importing.plan import EVERY_CORRECTION, ImportPlan
from leagues.importing.preview import finishing_order, shown_correction
from leagues.importing.rows import Problem, Unreadable
from leagues.importing.sections import columns_of, sections_of
from leagues.importing.uploads import mended_sheets, plan_for, roles_for
from leagues.models import Upload

# Django takes at most 1,000 fields in a form.
NAMES_SHOWN = COLUMNS_SHOWN = 100
MOST_CELLS = 850
SESSIONS_SHOWN = 50

Context = dict[str, Any]


class Mend(NamedTuple):
    problem: Problem
    cells: list[tuple[str, str]]
    """Heading and value. There are none if the problem cannot be mended on the page."""


def page_for(upload: Upload) -> tuple[str, Context]:
    """The template, and what it shows."""
    context = {
        "upload": upload,
        "mended": sum(map(bool, upload.mends.values())),
        "left_out": sum(not cells for cells in upload.mends.values()),
    }
    try:
        plan = plan_for(upload)
    except DateOrderUnknown as question:
        return "dates", context | {"question": question}
    except ColumnsUnsure as question:
        return "columns", context | {"columns": question.columns[:COLUMNS_SHOWN]}
    except Unreadable as error:
        return "mend", context | _mend_page(upload, error)
    return "preview", context | _preview_page(upload, plan)


def _mend_page(upload: Upload, error: Unreadable) -> Context:
    mends, sheets, columns = list(_mends(error.problems)), [], []
    with suppress(Unreadable):
        sheets = mended_sheets(upload)
        sections = [each for sheet in sheets for each in sections_of(sheet)]
        columns = columns_of(sections, roles_for(upload))[:COLUMNS_SHOWN]
    fields = _reading_fields(upload, columns) | {
        f"row:{problem.row.key}": [value for _, value in cells]
        for problem, cells in mends
        if problem.row
    }
    cells = (value for mend in mends for _, value in mend.cells)
    return {
        "mends": mends,
        "mendable": any(mend.cells for mend in mends),
        "columns": columns,
        "shown": PageSnapshot.of(upload, fields).signed(),
        **_encoding(upload, non_ascii_names(cells), failed=bool(upload.original) and not sheets),
    }


def _mends(problems: Sequence[Problem]) -> Iterator[Mend]:
    fields = 0
    for problem in problems:
        values = problem.row.cells if problem.row else ()
        cells = [
            (heading.strip() or column_label(column), value)
            for column, (heading, value) in enumerate(
                zip_longest(problem.headings, values, fillvalue=""), 1
            )
        ]
        fields += len(cells) + 1
        yield Mend(problem, cells if fields <= MOST_CELLS else [])


def _preview_page(upload: Upload, plan: ImportPlan) -> Context:
    doubtful_first = sorted(plan.matches, key=lambda each: (not each.in_doubt, bool(each.player)))
    matches, columns = doubtful_first[:NAMES_SHOWN], plan.reading.columns[:COLUMNS_SHOWN]
    choices = Choices(plan.people)
    for_all = upload.corrections.get(EVERY_CORRECTION, "")
    corrections = [
        (each, upload.corrections.get(str(each.earlier.pk), ""))
        for each in plan.corrections[:SESSIONS_SHOWN]
    ]
    fields = {
        **_reading_fields(upload, columns),
        **{f"name:{match.key}": [match.choice] for match in matches},
        **{f"correction:{each.earlier.pk}": [answer] for each, answer in corrections},
        "corrections": [for_all],
        "adds_seasons": ["on"] if upload.adds_seasons else [],
    }
    return {
        "plan": plan,
        "matches": [(match, choices.offered_for(match)) for match in matches],
        "lists_everyone": choices.lists_everyone,
        "columns": columns,
        "corrections": [shown_correction(each, answer) for each, answer in corrections],
        "for_all": for_all,
        "seasons": plan.by_season(with_new=upload.adds_seasons),
        "sessions": [
            (each, finishing_order(each.places.items(), " "))
            for each in plan.fresh[:SESSIONS_SHOWN]
        ],
        "shown": PageSnapshot.of(upload, fields, len(plan.corrections)).signed(),
        **_encoding(upload, non_ascii_names(plan.reading.names)),
    }


def _reading_fields(upload: Upload, columns: Sequence[Column]) -> dict[str, list[str]]:
    roles = {f"column:{column.key}": [str(column.role or ColumnRole.PLAYER)] for column in columns}
    return {"encoding": [upload.encoding], **roles}


def _encoding(upload: Upload, names: Sequence[str], *, failed: bool = False) -> Context:
    """Each choice shows what it would make of a name, since few people know their encoding."""
    if upload.encoding in ("", UTF_8) and not failed:
        return {}
    name = names[0] if names and not upload.encoding.startswith("utf") else ""
    choices = [
        (each, label, respell(name, upload.encoding, each)) for each, label in LABELS.items()
    ]
    return {
        "encoding": label_of(upload.encoding),
        "non_ascii_names": [format_html("<strong><bdi>{}</bdi></strong>", each) for each in names],
        "encodings": choices if upload.original else [],
    }
