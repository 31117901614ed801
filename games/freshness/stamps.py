"""What a page was drawn from. ``history/fresh.html`` sends it back when the page asks again."""

from typing import Self

from django.http import HttpRequest, HttpResponse

from games.freshness.subjects import Version, digest_of

HEADER = "Seen-Stamp"


class Stamp(str):
    """Take it before reading what the page shows, so that a change in between is not missed."""

    versions: tuple[Version, ...]

    def __new__(cls, *versions: Version, own: object = "") -> Self:
        """``own`` is whatever else matters to this reader alone."""
        stamp = super().__new__(cls, f"{own}.{digest_of(versions)}")
        stamp.versions = versions
        return stamp

    @property
    def tokens(self) -> str:
        """For a ``data-watch`` attribute."""
        return " ".join(version.token for version in self.versions)


def unchanged(request: HttpRequest, stamp: Stamp) -> HttpResponse | None:
    """The answer that tells htmx to leave the page alone, if the page has this stamp."""
    seen, headers = request.headers.get(HEADER), {"Cache-Control": "no-store"}
    if seen and "." not in seen and "HX-Request" in request.headers:
        # A page from before an upgrade, which lacks the script that would keep it up to date.
        return HttpResponse(status=204, headers=headers | {"HX-Refresh": "true"})
    return HttpResponse(status=204, headers=headers) if seen == stamp else None
