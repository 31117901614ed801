"""Run inside ``cardnight shell``: makes waiting rooms of logged-in guests, and prints them.

Seating thousands through the forms would take longer than the whole measurement.
"""

import json

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts.guests import SESSION_KEY
from accounts.models import Player
from games.tables import Setup, open_table


@transaction.atomic
def seed(game, tables, players, options):
    rooms = []
    for table in range(tables):
        guests = [Player.without_account(f"Guest {table}.{seat}") for seat in range(players)]
        session = open_table(game, guests[0], Setup(options), others=guests[1:])
        rooms.append([session.code, [_cookie(guest) for guest in guests]])
    print(json.dumps(rooms))


def _cookie(guest):
    store = SessionStore()
    store[SESSION_KEY] = guest.pk
    store.create()
    return store.session_key
