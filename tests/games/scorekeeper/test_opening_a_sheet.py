from dataclasses import replace

import pytest

from accounts.models import Player
from games.models import GameSession
from games.registry import SPECS
from tests.games.scorekeeper.pen import page, words


def open_sheet(client, club, game, *players, visitors=""):
    order = " ".join(str(player.pk) for player in players)
    fields = {"game": game, "order": order, "visitors": visitors}
    return client.post(f"/sheets/new/{club.pk}/", fields)


def test_players_keep_their_order_round_the_table_under_the_clubs_rules(keeper, club, cast):
    open_sheet(keeper, club, "president", cast.dan, cast.ann, cast.cat, visitors=" Gus ")
    session = GameSession.objects.get()
    assert "Dan Ann Cat Gus" in " ".join([seat.name for seat in session.seats.all()] * 2)
    assert (session.source, session.options, session.host) == ("scored", {"rounds": 5}, cast.bob)


def test_president_needs_four_players(keeper, club, cast):
    response = open_sheet(keeper, club, "president", cast.ann, cast.bob, cast.cat)
    assert "President is for 4 to 16 players." in words(response)
    assert not GameSession.objects.exists()


def test_an_outsider_cannot_be_picked(keeper, club, cast):
    assert "no longer a member" in words(open_sheet(keeper, club, "abroasta", cast.ann, cast.eve))


@pytest.mark.parametrize(
    ("players", "pack", "aces"),
    [
        (2, "26 cards each, from 1 deck with all the kings in", ["spades", "diamonds"]),
        (3, "17 cards each, from 1 deck with 1 king taken out", ["spades", "diamonds", "hearts"]),
        (
            5,
            "20 cards each, from 2 decks with 4 kings taken out",
            ["spades", "diamonds", "hearts", "clubs", "spades"],
        ),
    ],
)
def test_abroasta_says_how_to_make_up_the_pack(keeper, start, players, pack, aces):
    session = start("abroasta", list("VWXYZ"[:players]))
    assert pack in page(keeper, session)
    labels = keeper.get(f"/sheets/{session.pk}/").text.split('aria-label="ace of ')[1:]
    assert [label.split('"')[0] for label in labels] == aces


def test_a_game_without_paper_is_not_offered(keeper, club, cast, monkeypatch):
    monkeypatch.setitem(SPECS, "president", replace(SPECS["president"], paper=None))
    address = f"/sheets/new/{club.pk}/"
    form = keeper.get(address).context["form"]
    assert [(choice.data["value"], choice.data["selected"]) for choice in form["game"]] == [
        ("abroasta", True)
    ]
    order = " ".join(str(each.pk) for each in (cast.ann, cast.bob, cast.cat, cast.dan))
    assert "Select a valid choice" in words(
        keeper.post(address, {"game": "president", "order": order})
    )
    assert not club.sessions.exists()


def test_visitors_may_be_parted_by_japanese_commas(keeper, club, cast):
    open_sheet(keeper, club, "president", cast.ann, visitors="花子\u3001太郎\uff0cGus, Hal")
    names = {seat.name for seat in club.sessions.get().seats.all()}
    assert names == {"Ann", "花子", "太郎", "Gus", "Hal"}


def test_an_imported_name_is_told_from_the_member_who_shares_it(keeper, club, start):
    for name in ("FAY", "Gus"):
        imported = Player.objects.create(
            username=f"imported-{name}", display_name=name, kind=Player.Kind.NAME_ONLY
        )
        club.memberships.create(player=imported)
    picker = words(keeper.get(f"/sheets/new/{club.pk}/"))
    assert "FAY name only" in picker
    assert picker.count("name only") == 1
    joiners = words(keeper.get(f"/sheets/{start().pk}/players/"))
    assert joiners.count("FAY · name only") == joiners.count("name only") == 2
