"""Writing on a score sheet, and reading it, as a browser does."""

import re
from functools import partial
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


def markup(response):
    return " ".join(response.text.split())


def page(client, session):
    return words(client.get(f"/sheets/{session.pk}/"))


def marks(session, number, figure):
    placings = Placing.objects.filter(round__session=session, round__number=number)
    return {placing.seat.name: getattr(placing, figure) for placing in placings}


def _attributes(tag):
    return {name: unescape(value) for name, value in re.findall(r'([\w-]+)="([^"]*)"', tag)}


def _submit(client, action, drawn, **typed):
    return client.post(action, drawn | typed, follow=True)


def button(client, address, label):
    """Opens a page and leaves it open. Calling the result taps the button with these words."""
    return button_on(client.get(address), label)


def button_on(response, label):
    client, address = response.client, response.wsgi_request.path
    for opening, inside in re.findall(r"(?s)<form([^>]*)>(.*?)</form>", response.text):
        for tag, text in re.findall(r"(?s)<button([^>]*)>(.*?)</button>", inside):
            if label in " ".join(strip_tags(text).split()):
                own = _attributes(tag)
                hidden = map(_attributes, re.findall(r'<input type="hidden"[^>]*>', inside))
                drawn = {each["name"]: each["value"] for each in [*hidden, own] if "name" in each}
                action = own.get("formaction") or _attributes(opening).get("action", address)
                return partial(_submit, client, action, drawn)
    raise AssertionError(f"{address} has no button “{label}”")


def winners(session):
    firsts = Placing.objects.filter(round__session=session, place=1).order_by("round__number")
    return [placing.seat.name for placing in firsts]
