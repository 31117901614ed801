"""The sessions that a preview lists."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.templatetags.figures import nth
from leagues.importing.plan import Correction
from leagues.importing.ranking import FileSession


class ShownCorrection(NamedTuple):
    session: FileSession
    earlier_pk: int
    before: list[SafeString]
    after: list[SafeString]
    answer: str


def shown_correction(correction: Correction, answer: str) -> ShownCorrection:
    session, earlier = correction.session, correction.earlier
    before = finishing_order(((each.name, each.place) for each in earlier.places), "\xa0")
    after = finishing_order(session.places.items(), "\xa0")
    return ShownCorrection(session, earlier.pk, before, after, answer)


def finishing_order(places: Iterable[tuple[str, int | None]], space: str) -> list[SafeString]:
    return [format_html("{}{}<bdi>{}</bdi>", nth(place), space, name) for name, place in places]
