"""``python -m tests.release.make CARDNIGHT FOLDER``: plays an evening, and keeps what it leaves.

CARDNIGHT is the command of an installed release.
"""

import asyncio
import json
import re
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tests.release.visitors import Visitor, at_table, environment_at
from tests.server import Server

EVENING = datetime(2026, 3, 13, 19, tzinfo=UTC)
PASSWORD = "four of clubs"
HISTORY = """date,game,season,Ann,Bob,Cat,Dvořák
2025-05-02,President,2025,1,2,3,4
2025-05-09,Abroasta,2025,2,1,4,3
2025-05-16,President,2025,1,3,4,2
2026-01-09,President,2026,3,1,2,4
"""
LAST_MONTH = "date,game,Ann,Bob,Cat,Dan\n2026-02-06,President,4,3,2,1\n"


def link(visitor, path, pattern):
    return re.search(pattern, visitor.read(path))[0]


def found_league(ann, guests):
    ann.submit("/accounts/signup/", {"username": "ann", "password1": PASSWORD})
    ann.submit("/accounts/profile/", {"display_name": "Ann"})
    about = {"name": "Kitchen Table", "is_public": False, "time_zone": "Europe/London"}
    league = ann.submit("/leagues/new/", about)
    ann.submit(f"{league}rules/president/", {"preset": "classic", "rounds": 2, "turn_seconds": 60})
    ann.submit(f"{league}rules/abroasta/", {"limit": 20, "four_of_clubs": "hand"})
    ann.submit(f"{league}invitations/")
    invitation = link(ann, f"{league}members/", r"/invitations/[\w-]{12,}/")
    for name, guest in guests.items():
        guest.submit(invitation, {"name": name})
    guests["Bob"].submit("/accounts/profile/", {"display_name": "Bob", "four_colours": "on"})
    plan = {"game": "president", "day": "2026-03-20", "at": "20:00", "weekly": "on"}
    night = ann.submit(f"{league}nights/new/", plan | {"note": "Bring crisps"})
    guests["Bob"].submit(f"{night}answer/", {"coming": "yes"})
    calendar = link(guests["Bob"], f"{league}nights/", r"/calendars/[\w.-]+\.ics")
    return {"league": league, "invitation": invitation, "night": night, "calendar": calendar}


async def import_results(ann, league):
    def upload(name, text):
        parts = {'"csrfmiddlewaretoken"': ann.token(), f'"file"; filename="{name}"': text}
        body = "".join(
            f"--part\r\nContent-Disposition: form-data; name={field}\r\n\r\n{value}\r\n"
            for field, value in parts.items()
        )
        kind = "multipart/form-data; boundary=part"
        return ann.ask("POST", f"{league}imports/", f"{body}--part--".encode(), kind).location

    ann.submit(upload("history.csv", HISTORY), {"confirm": ""})
    await ann.wait_for(f"{league}results.csv?season=all", "2025-05-16")
    claim = link(ann, f"{league}names/", r"/claim/[\w-]+/")
    return {"claim": claim, "upload": upload("february.csv", LAST_MONTH)}


def keep_score(ann, league):
    new = link(ann, league, r"/sheets/new/\d+/")
    order = " ".join(re.findall(r'type="button" value="(\d+)"', ann.read(new))[:4])
    ended = ann.submit(new, {"game": "abroasta", "order": order})
    for number, piles in enumerate([(10, 9, 8, 7), (11, 6, 9, 5)], 1):
        sizes = {f"pile-{seat}": size for seat, size in enumerate(piles)}
        ann.submit(f"{ended}rounds/", {"number": number} | sizes)
    still_open = ann.submit(new, {"game": "president", "order": order, "visitors": "Uncle Joe"})
    ann.submit(f"{still_open}rounds/", {"number": 1, "order": "2 0 4 1 3"})
    return {"ended sheet": ended, "open sheet": still_open}


def sit_down(opener, members, fields=()):
    path = members[0].submit(opener, fields)
    for member in members[1:]:
        member.submit(path)
    return path


async def start(table):
    await table.players[0].send(do="start")
    await table.until(lambda: all(screen.moment for screen in table.screens))


def session_of(visitor, table):
    return link(visitor, f"{table}afterwards/", r"/sessions/\d+/")


async def play_whole(league, game, members):
    async with at_table(sit_down(f"{league}tables/{game}/", members), members) as table:
        await start(table)
        await table.play_out()
    return table.path


async def play_part(league, game, members):
    """Stops six cards into the first round."""
    async with at_table(sit_down(f"{league}tables/{game}/", members), members) as table:
        await start(table)
        await table.play_until(lambda: all(screen.hand for screen in table.screens))
        dealt = sum(len(screen.hand) for screen in table.screens)
        await table.play_until(lambda: sum(len(s.hand) for s in table.screens) <= dealt - 6)
    return table.path


async def look_at(path, members):
    async with at_table(path, members) as table:
        hands = [screen.hand for screen in table.screens]
        return {"path": path, "hands": hands, "regions": " ".join(sorted(table.regions()))}


async def replace_the_last_bot(members, newcomer):
    """Three people and a bot play until the bot is about to come last. Then a fourth sits down."""

    def bot_is_about_to_lose():
        player, move = table.next_move() or (None, {})
        held = [card for screen in table.screens for card in screen.hand]
        return move.get("move") == "play" and move["cards"] == held == player.screen.hand

    path = sit_down("/tables/new/", members, {"game": "president"})
    async with at_table(path, members) as table:
        await start(table)
        await table.play_until(bot_is_about_to_lose)
        newcomer.submit(path, {"name": "Fay"})
        await table.connect(newcomer)
        await table.make(*table.next_move())
        await table.until(lambda: newcomer.screen.data("actions", "move") == ["deal"])
        await table.play_until(lambda: newcomer.screen.hand)
        await table.play_until(lambda: not any(screen.hand for screen in table.screens))
        await table.players[0].send(do="end")
        await table.until(lambda: newcomer.screen.over)
    return session_of(newcomer, path)


async def play_evening(server, folder):
    people = {name: Visitor(server.port) for name in ("Ann", "Bob", "Cat", "Dan", "Fay")}
    *members, fay = people.values()
    ann = members[0]
    links = found_league(ann, {name: people[name] for name in ("Bob", "Cat", "Dan")})
    league = links["league"]
    links |= await import_results(ann, league) | keep_score(ann, league)
    games = ("president", "abroasta")
    tables = {f"finished {game}": await play_whole(league, game, members) for game in games}
    sessions = {game: session_of(ann, tables[f"finished {game}"]) for game in games}
    sessions["newcomer"] = await replace_the_last_bot(members[:3], fay)
    await ann.wait_for(league, "Honours")
    tables |= {game: await play_part(league, game, members) for game in games}
    tables["waiting"] = sit_down("/tables/new/", members, {"game": "president"})
    for name, session in sessions.items():
        (folder / f"{name}.json").write_text(ann.read(f"{session}record.json"))
    downloads = {
        "standings.csv": f"{league}standings.csv",
        "standings-all-time.csv": f"{league}standings.csv?season=all",
        "results.csv": f"{league}results.csv?season=all",
    }
    for name, path in downloads.items():
        (folder / name).write_bytes(ann.read(path).encode())
    return {
        "password": PASSWORD,
        "cookies": {name: visitor.cookies for name, visitor in people.items()},
        "links": links,
        "sessions": sessions,
        "tables": {name: await look_at(path, members) for name, path in tables.items()},
        "downloads": downloads,
    }


def main(command, folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        with Server(data, command=[command], **environment_at(EVENING)) as server:
            facts = asyncio.run(play_evening(server, folder))
        server.run("backup", str(folder / "backup.zip"))
        records = [str(folder / f"{name}.json") for name in facts["sessions"]]
        (folder / "verdicts.jsonl").write_text(server.run("replay", "--json", *records))
        with ZipFile(folder / "data-folder.zip", "w", ZIP_DEFLATED) as archive:
            for path in [*Path(data).glob("cardnight.sqlite3*"), Path(data, "secret-key")]:
                archive.write(path, path.name)
    (folder / "evening.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
