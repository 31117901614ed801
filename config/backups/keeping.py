"""The backups that Card Night makes by itself, in the data folder."""

from contextlib import nullcontext, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from config.backups.copying import reading_a_copy
from config.backups.writing import write_backup
from games.pacing import Pacer

KEPT_OF_EACH_KIND = 7
_STAMP = "%Y%m%d-%H%M%S"
_MADE_ELSEWHERE = "last-backup"


def folder() -> Path:
    backups: Path = settings.DATA_DIR / "backups"
    backups.mkdir(mode=0o700, exist_ok=True)
    return backups


def new_path(kind: str, suffix: str = "zip") -> Path:
    return folder() / f"{kind}-{timezone.now():{_STAMP}}.{suffix}"


def keep_backup(kind: str, pacer: Pacer | None = None) -> Path:
    """Older ones go only once the new one is safe. Only SQLite's can be paced."""
    for left_by_a_crash in folder().glob(f".{kind}-*"):
        left_by_a_crash.unlink()
    path = new_path(kind)
    with reading_a_copy(path.with_name(f".{path.stem}.sqlite3")) if pacer else nullcontext():
        write_backup(path, pacer)
    for old in _of_kind(kind)[:-KEPT_OF_EACH_KIND]:
        old.unlink()
    return path


def has_one_since(kind: str, age: timedelta) -> bool:
    made = (datetime.fromtimestamp(path.stat().st_mtime, UTC) for path in _of_kind(kind))
    return any(timezone.now() - moment < age for moment in made)


def note_made_elsewhere() -> None:
    """For ``last_made``. A read-only data folder cannot be told."""
    with suppress(OSError):
        (settings.DATA_DIR / _MADE_ELSEWHERE).touch()


def last_made() -> datetime | None:
    data: Path = settings.DATA_DIR
    times = []
    for path in (data / _MADE_ELSEWHERE, *data.glob("backups/[!.]*.zip")):
        with suppress(FileNotFoundError):
            times.append(datetime.fromtimestamp(path.stat().st_mtime, UTC))
    return max(times, default=None)


def _of_kind(kind: str) -> list[Path]:
    return sorted(folder().glob(f"{kind}-*.zip"))
