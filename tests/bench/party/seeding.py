"""Given to ``cardnight shell``, here and in an earlier release: makes the crowd, and prints it."""

import json
from datetime import time, timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.test import Client

from accounts.guests import SESSION_KEY
from accounts.models import Player
from games.models import Membership
from leagues.actions import nights
from leagues.actions.leagues import create_league
from leagues.models import League

with transaction.atomic():
    demo = League.objects.get(is_demo=True)
    large = create_league(Player.objects.create(username="large"), "Large League")
    night = nights.schedule(large, "president", large.today() + timedelta(days=3), time(20))
    cookies = []
    for number in range(200):
        guest, store = Player.without_account(f"Member {number}"), SessionStore()
        Membership.objects.create(club=large.club, player=guest)
        if number < 30:
            Membership.objects.create(club=demo.club, player=guest)
        nights.answer(night, guest, coming=True)
        store[SESSION_KEY] = guest.pk
        store.create()
        cookies.append(store.session_key)

    # The demo's own players see more that is theirs alone than a newcomer does.
    regulars = []
    for player in demo.demo_accounts.all():
        browser = Client()
        browser.force_login(player)
        regulars.append(browser.session.session_key)

seeded = {
    "readers": (regulars + cookies)[:30],
    "cookies": cookies,
    "demo": demo.get_absolute_url(),
    "demo_players": list(demo.demo_accounts.values_list("pk", flat=True)),
    "night": night.get_absolute_url(),
}
print(json.dumps(seeded))
