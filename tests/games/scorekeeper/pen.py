"""Writing on a score sheet, and reading it, as a browser does."""

import re
from html import unescape

from django.utils.html import strip_tags

from games.models import Placing


def enter(client, session, number, **fields):
    return client.post(f"/sheets/{session.pk}/rounds/", {"number": number, **fields})


def piles(*sizes, fours=()):
    counts = {f"pile-{seat}": size for seat, size in enumerate(sizes)}
    return counts | {f"fours-{seat}": fours.count(seat) for seat in fours}


def words(response):
    return re.sub(r"\s+", " ", unescape(strip_tags(response.text)))


def page(client, session):
    return words(client.get(f"/sheets/{session.pk}/"))


def marks(session, number, figure):
    placings = Placing.objects.filter(round__session=session, round__number=number)
    return {placing.seat.name: getattr(placing, figure) for placing in placings}
