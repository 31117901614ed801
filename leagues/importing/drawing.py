"""Draws an upload's form: at once if that is quick, and otherwise by a job that stores it."""

import logging
from datetime import timedelta

from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from games.freshness.subjects import digest_of
from games.rules.errors import Refused
from games.rules.messages import Message
from games.words import current_language
from leagues.importing.answers import state_of
from leagues.importing.child import run_in_child
from leagues.importing.matching import people_in
from leagues.importing.pages import page_for
from leagues.importing.uploads import is_slow
from leagues.models import DrawnPreview, Upload

logger = logging.getLogger(__name__)

GOOD_FOR = timedelta(minutes=10)
"""Like a page left open, it misses the sessions played since. Confirming looks at those again."""


def form_for(upload: Upload) -> SafeString | None:
    """The HTML of its fields, or none until ``draw_and_store`` has run."""
    return _stored(upload, _stamp(upload)) if is_slow(upload) else _draw(upload)


def draw_and_store(upload: Upload) -> None:
    if _stored(upload, _stamp(upload)):
        return
    try:
        html = run_in_child(_draw, upload)
    except Refused as refusal:
        html = _unread(refusal.message)
    except Exception:
        # With nothing stored, its page would wait, and have the file read again, for ever.
        logger.exception("Upload %s could not be read.", upload.pk)
        html = _unread(Message("Something went wrong while the file was being read."))
    with transaction.atomic():
        if Upload.objects.filter(pk=upload.pk).select_for_update().exists():
            # Whoever joined meanwhile is missed, or a league that is filling would never get one.
            drawn = {"stamp": _stamp(upload), "html": html, "drawn_at": timezone.now()}
            upload.previews.update_or_create(language=current_language(), defaults=drawn)


def clear_old_previews() -> None:
    DrawnPreview.objects.filter(drawn_at__lt=timezone.now() - GOOD_FOR).delete()


def _draw(upload: Upload) -> SafeString:
    page, context = page_for(upload)
    return render_to_string(f"leagues/importing/{page}.html", context)


def _unread(cause: Message) -> SafeString:
    return render_to_string("leagues/importing/unread.html", {"cause": cause})


def _stored(upload: Upload, stamp: str) -> SafeString | None:
    recent = upload.previews.filter(drawn_at__gte=timezone.now() - GOOD_FOR)
    drawn = recent.filter(language=current_language(), stamp=stamp).first()
    return SafeString(drawn.html) if drawn else None


def _stamp(upload: Upload) -> str:
    people = people_in(upload.league).order_by("pk").values_list("pk", "display_name", "username")
    return digest_of(state_of(upload), list(people))
