"""Who may give each socket command. A new command fails here until it is listed."""

import json
from random import Random

import pytest

from accounts.models import Player
from games.live import dispatch
from games.live.frames import REQUESTS, read_frame
from games.live.room import Room
from games.live.viewer import Viewer
from games.people import person_at
from games.rules.errors import Refused
from games.tables import open_table
from tests.guards.world import browser_of

SEATED = {"player", "host"}
PRESENT = SEATED | {"spectator", "organiser"}
IN_CHARGE = {"host", "organiser"}

# In a league's game. Each player's "end" or "remove" is a vote.
MAY_GIVE = {
    **dict.fromkeys(["sit", "say", "react", "withdraw"], PRESENT),
    **dict.fromkeys(["move", "leave", "return", "hint", "skip", "shout", "acknowledge"], SEATED),
    **dict.fromkeys(["pause", "resume", "end", "remove"], SEATED | IN_CHARGE),
    **dict.fromkeys(["start", "hurry", "add_bot", "hand_back"], IN_CHARGE),
}
AMONG_FRIENDS = MAY_GIVE | dict.fromkeys(["end", "remove"], IN_CHARGE)
NOT_YOURS = (
    "Only the host can do that.",
    "You are watching, not playing.",
    "You have no seat to leave.",
    "The big screen only watches. Play from your phone.",
)
KEYS = {"move": "pass", "level": "casual", "seat": 3, "name": "West", "to": 1}
KEYS |= {"text": "Hello", "emoji": "👏"}


def may_give(live, person, name):
    """On a copy of the table, so that each command finds it as it was."""
    room = Room(live.room.table, live.room.progress, Random(1))
    frame = json.dumps({"do": name, "moment": live.game.moment, **KEYS})
    try:
        command = read_frame(frame, Viewer(person, None, None))
        dispatch.HANDLERS[type(command)](room, command)
    except Refused as refusal:
        assert room.take_change().is_empty
        return str(refusal) not in NOT_YOURS
    return True


def test_every_command_is_listed():
    assert set(REQUESTS) == set(MAY_GIVE)


@pytest.mark.parametrize("in_a_league", [True, False])
def test_each_command_is_obeyed_from_just_those_who_are_listed(table, league, cast, in_a_league):
    live = table(club=league.club if in_a_league else None).start()
    players = {"host": live.host.player, "player": live.tabs[1].player, "spectator": cast.cat}
    if in_a_league:
        players["organiser"] = cast.bob
    people = {role: person_at(live.session, player) for role, player in players.items()}
    people["big screen"] = None
    expected = MAY_GIVE if in_a_league else AMONG_FRIENDS
    assert {
        name: {role for role, person in people.items() if may_give(live, person, name)}
        for name in REQUESTS
    } == {name: roles & people.keys() for name, roles in expected.items()}


@pytest.mark.parametrize("ending", ["", "screen/"])
def test_only_members_get_a_socket_to_a_private_leagues_table(socket, league, cast, ending):
    session = open_table("president", cast.ann, club=league.club)
    askers = [None, Player.without_account("Guest"), cast.eve, cast.cat]
    accepted = [socket(browser_of(each), session, ending).accepted for each in askers]
    assert accepted == [False, False, False, True]
