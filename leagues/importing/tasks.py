import threading
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.utils import timezone, translation

from games.words import current_language
from leagues.importing.drawing import clear_old_previews, draw_and_store
from leagues.importing.writing import carry_out
from leagues.models import Import, Upload
from leagues.tasks import settle_club

UPLOADS_KEPT_FOR = timedelta(days=7)
_working, _drawing = threading.Lock(), threading.Lock()


@shared_task
def carry_out_imports() -> None:
    """Also runs periodically, for an import whose job was lost or killed."""
    # One at a time, or the jobs would fill each other's pauses and starve the live tables.
    if not _working.acquire(blocking=False):
        return
    try:
        while source := Import.objects.filter(state__in=Import.BUSY).order_by("size").first():
            for _ in carry_out(source):
                pass
            settle_club.delay(source.league.club_id)
    finally:
        _working.release()
    Upload.objects.filter(created_at__lt=timezone.now() - UPLOADS_KEPT_FOR).discard()
    clear_old_previews()


@shared_task
def draw_preview(upload_id: int, language: str) -> None:
    """A page that waits for it queues this every second, so one that is dropped is not missed."""
    if not _drawing.acquire(blocking=False):
        return
    try:
        with translation.override(language):
            for upload in Upload.objects.filter(pk=upload_id).select_related("league__club"):
                draw_and_store(upload)
    finally:
        _drawing.release()


def queue_imports() -> None:
    transaction.on_commit(lambda: carry_out_imports.delay(), robust=True)


def queue_preview(upload: Upload) -> None:
    language = current_language()
    transaction.on_commit(lambda: draw_preview.delay(upload.pk, language), robust=True)
