"""Pages and tabs that reach the same running tables, as they do on a server."""

import re
from html import unescape
from html.parser import HTMLParser

from django.urls import resolve, reverse

from games.models import GameSession
from tests.games.live.kit import LiveTable
from tests.guards.world import browser_of


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.data = {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        is_sent = attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs
        if tag == "input" and "name" in attrs and is_sent:
            self.data[attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")


def fields_in(html, action=None):
    """What a browser would send for the form with this address, or for a fragment of one."""
    if action:
        html = re.search(f'<form[^>]*"{re.escape(action)}".*?</form>', html, re.DOTALL)[0]
    inputs = _Inputs()
    inputs.feed(html)
    return inputs.data


def address(name, session):
    return reverse(name, args=[session.code])


def table_at(response):
    return GameSession.objects.get(code=resolve(response.url).kwargs["code"])


def ask_for_rematch(player, session, **data):
    return browser_of(player).post(address("rematch", session), data)


def rematch(venue, tab, *others):
    """The tab's player taps Rematch, and is taken to its table with these others."""
    session = table_at(ask_for_rematch(tab.player, tab.session))
    return LiveTable(venue, session, [tab.player, *others])


def offered_afterwards(player, session):
    html = browser_of(player).get(address("afterwards", session)).text
    return [unescape(words) for words in re.findall(r"<button[^>]*>([^<]*)", html)]


def seated(session):
    return [seat.name for seat in session.seats.all() if seat.is_present]
