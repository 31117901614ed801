"""Who may give each socket command. A new command fails here until it is listed."""

import json
from random import Random

import pytest

from accounts.models import Player
from games.access.people import person_at
from games.live.handlers import dispatch
from games.live.socket.frames import REQUESTS, read_frame
from games.live.state.room import Room
from games.live.state.viewer import Viewer
from games.rules.errors import Refused
from games.tables import open_table
from leagues.actions.members import leave
from tests.guards.world import browser_of

SEATED = {"player", "host"}
MEMBERS = SEATED | {"spectator", "organiser"}
ONLOOKERS = {"outsider", "former member", "banned"}
IN_CHARGE = {"host", "organiser"}

# In a league's game. Each player's "end" or "remove" is a vote.
MAY_GIVE = {
    "sit": MEMBERS,
    **dict.fromkeys(["say", "react", "withdraw"], MEMBERS | ONLOOKERS),
    **dict.fromkeys(["move", "leave", "return", "hint", "skip", "shout", "acknowledge"], SEATED),
    "add_rule": SEATED,
    "strike_rule": IN_CHARGE,
    **dict.fromkeys(["pause", "resume", "end", "remove"], SEATED | IN_CHARGE),
    **dict.fromkeys(["start", "hurry", "add_bot", "hand_back"], IN_CHARGE),
    **dict.fromkeys(["mute", "bar", "lock", "watchers_chat"], IN_CHARGE),
}
AMONG_FRIENDS = MAY_GIVE | dict.fromkeys(["end", "remove"], IN_CHARGE)
NOT_YOURS = (
    "Only the host can do that.",
    "You are watching, not playing.",
    "You have no seat to leave.",
    "This table is its league’s. Join the league to play, or just watch.",
    "The big screen only watches. Play from your phone.",
)
KEYS = {"move": "pass", "level": "casual", "seat": 3, "name": "West", "to": 1}
KEYS |= {"text": "Hello", "emoji": "👏", "on": 1}


def may_give(live, person, name):
    """On a copy of the table, so that each command finds it as it was."""
    room = Room(live.room.table, live.room.progress, Random(1))
    who = live.tabs[3].player.pk
    frame = json.dumps({"do": name, "moment": live.host.moment, "who": who, **KEYS})
    try:
        command = read_frame(frame, Viewer(person, None, None))
        dispatch.HANDLERS[type(command)](room, command)
    except Refused as refusal:
        assert room.take_change().is_empty
        return str(refusal) not in NOT_YOURS
    return True


def test_every_command_is_listed():
    assert set(REQUESTS) == set(MAY_GIVE)


def who_may_give(live, players):
    people = {role: person_at(live.session, player) for role, player in players.items()}
    people["big screen"] = None
    return {
        name: {role for role, person in people.items() if may_give(live, person, name)}
        for name in REQUESTS
    }


def make_public(league):
    league.club.is_public = True
    league.club.save()


def test_among_friends_each_command_is_obeyed_from_just_those_who_are_listed(table, cast):
    live = table().start()
    players = {"host": live.host.player, "player": live.tabs[1].player, "spectator": cast.cat}
    expected = {name: roles & players.keys() for name, roles in AMONG_FRIENDS.items()}
    assert who_may_give(live, players) == expected


@pytest.mark.parametrize("is_public", [False, True])
def test_in_a_league_each_command_is_obeyed_from_just_those_who_are_listed(
    table, league, cast, is_public
):
    """The banned one was the host, and the table has not been told of either departure."""
    if is_public:
        make_public(league)
    live = table(club=league.club, people=6).start()
    banned, host, player, _, former, _ = (tab.player for tab in live.tabs)
    leave(league, banned.memberships.get(), banned=True)
    leave(league, former.memberships.get())
    live.venue.restart()
    live.tabs[1].open()
    players = {"host": host, "player": player, "spectator": cast.cat, "organiser": cast.bob}
    players |= {"outsider": cast.eve, "former member": former, "banned": banned}
    assert who_may_give(live, players) == MAY_GIVE


@pytest.mark.parametrize("ending", ["", "screen/"])
@pytest.mark.parametrize("is_public", [False, True])
def test_who_gets_a_socket_to_a_leagues_table(socket, league, cast, is_public, ending):
    if is_public:
        make_public(league)
    session = open_table("president", cast.ann, club=league.club, others=[cast.bob, cast.dan])
    leave(league, cast.bob.memberships.get())
    leave(league, cast.dan.memberships.get(), banned=True)
    askers = {"anonymous": None, "guest": Player.without_account("Guest"), "member": cast.cat}
    askers |= {"outsider": cast.eve, "former member": cast.bob, "banned": cast.dan}
    let_in = {
        role for role, each in askers.items() if socket(browser_of(each), session, ending).accepted
    }
    everyone = set(askers) if ending else set(askers) - {"anonymous"}
    assert let_in == (everyone if is_public else {"member"})


def test_an_onlooker_who_joins_the_league_is_admitted_afresh(socket, league, cast):
    make_public(league)
    session = open_table("president", cast.ann, club=league.club)
    watching = socket(browser_of(cast.eve), session)
    league.club.memberships.create(player=cast.eve)
    assert watching.close_code() == 4000
