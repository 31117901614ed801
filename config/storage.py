"""Static files, collected into the data folder under names that can be cached for good."""

import hashlib
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    # Django's own support for modules trips over a comment in one of htmx's extensions.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        (
            "*.js",
            ((r'(?P<matched>(?P<word>from|import) "(?P<url>\.\.?/[^"]+)")', '%(word)s "%(url)s"'),),
        ),
    )

    @cached_property
    def _addresses(self) -> dict[str, str]:
        return {}

    def url(self, name: Any, force: bool = False) -> str:
        """Kept, since each page asks for a dozen, which took a tenth of its time."""
        if force:
            return super().url(name, force)
        if name not in self._addresses:
            self._addresses[name] = super().url(name)
        return self._addresses[name]

    def create_compressor(self, **kwargs: Any) -> Compressor:
        """Brotli would save a few kilobytes, and add several seconds to a first start."""
        kwargs["use_brotli"] = False
        return Compressor(**kwargs)


def collect_static_files() -> None:
    """Compressing takes seconds, so it is done only when a source file has changed."""
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            stat = Path(storage.path(name)).stat()
            digest.update(f"{name} {stat.st_size} {stat.st_mtime_ns}\n".encode())
    stamp = settings.STATIC_ROOT / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        # They translate a widget that the admin does not use, and are most of its files.
        call_command("collectstatic", interactive=False, verbosity=0, ignore=["i18n"])
        stamp.write_text(digest.hexdigest())
