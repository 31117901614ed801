import pytest

from accounts.models import Player
from games.tables import Setup, open_table
from tests.games.live.kit import LiveTable, Venue

NAMES = ["North", "East", "South", "West", *(f"Seat {number}" for number in range(4, 24))]


@pytest.fixture
def venue(transactional_db):
    venue = Venue()
    yield venue
    venue.close()


@pytest.fixture
def guest(venue):
    return Player.without_account


@pytest.fixture
def table(venue, guest):
    """A waiting room with so many guests seated, each with a tab open."""

    def table(game="president", people=4, *, club=None, round_trips=(), options=(), **setup):
        players = [guest(name) for name in NAMES[:people]]
        for player in players if club else ():
            club.memberships.create(player=player)
        chosen = Setup(dict(options), **setup)
        session = open_table(game, players[0], chosen, club=club, others=players[1:])
        return LiveTable(venue, session, players, round_trips)

    return table


@pytest.fixture
def short_game(table):
    """President with three known cards each, and North to lead."""

    def short_game(**setup):
        hands = ["3S 9S 9H", "4S 5H KD", "6S 7H QD", "8S TH JD"]
        return table(options={"hand_size": 3}, **setup).start(hands)

    return short_game


@pytest.fixture
def duel(table):
    """A two-player race: North holds the spades and hearts, East the diamonds and clubs."""

    def duel(**setup):
        hands = [" ".join(r + s for r in "A23456789TJQK" for s in suits) for suits in ("SH", "DC")]
        return table("abroasta", 2, **setup).start_race(hands)

    return duel
