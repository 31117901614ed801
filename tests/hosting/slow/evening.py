"""The few steps of an evening that every way of hosting must carry."""

import re
from urllib.parse import urlencode

from tests.accounts.pages import PASSWORD
from tests.release.visitors import at_table


def found_a_league(host, name):
    host.submit("/accounts/signup/", {"username": name, "password1": PASSWORD})
    return host.submit(
        "/leagues/new/", {"name": name, "is_public": False, "time_zone": "Europe/London"}
    )


def upload(host, league, spreadsheet):
    parts = {'"csrfmiddlewaretoken"': host.token(), '"file"; filename="old.csv"': spreadsheet}
    body = "".join(
        f"--part\r\nContent-Disposition: form-data; name={field}\r\n\r\n{value}\r\n"
        for field, value in parts.items()
    )
    kind = "multipart/form-data; boundary=part"
    return host.ask("POST", f"{league}imports/", f"{body}--part--".encode(), kind)


async def play_a_round(host, friends=(), bots=()):
    """Of President, to the end of the session. Returns the address of the session's history."""
    path = host.submit("/tables/new/", {"name": "Host", "game": "president"})
    setup = {"csrfmiddlewaretoken": host.token(), "preset": "classic", "rounds": 1}
    assert "errorlist" not in host.ask("POST", f"{path}setup/", urlencode(setup)).text
    for number, friend in enumerate(friends):
        friend.submit(path, {"name": f"Friend {number}"})
    async with at_table(path, [host, *friends]) as table:
        for level in bots:
            await table.players[0].send(do="add_bot", level=level)
        await table.players[0].send(do="start")
        await table.until(lambda: all(screen.moment for screen in table.screens))
        await table.play_out()
    return re.search(r"/sessions/\d+/", host.read(f"{path}afterwards/"))[0]
