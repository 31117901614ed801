"""What the table shows of jokers, two decks, the downfall and who leads."""

import pytest

from games.rules.cards import parse_cards
from games.rules.events import Deal
from games.rules.president.game import President
from games.rules.president.presets import PRESETS

FIRST = ["3S 3D 3H", "4S 4D 4H", "5S 5D 5H", "6S 6D 7H"]


@pytest.fixture
def dealt(table):
    def dealt(hands, **options):
        return table(options={"hand_size": len(hands[0].split()), **options}).start(hands)

    return dealt


@pytest.fixture
def dealt_again(dealt, monkeypatch):
    """North is President and West is last, and the second round has just been dealt."""

    def dealt_again(hands, **options):
        live = dealt(FIRST, **options)
        for tab, hand in zip(live.tabs[:3], FIRST, strict=False):
            tab.move("play", *hand.split())
        deal = Deal(3, tuple(parse_cards(hand.split()) for hand in hands))
        with monkeypatch.context() as stacked:
            stacked.setattr(President, "event_for", lambda *_: deal)
            assert live.tabs[3].move("deal") is None
        return live

    return dealt_again


def test_every_card_has_a_drawing(client, db):
    drawing = client.get("/cards.svg").content.decode()
    assert [card for card in ("XB", "XR", "TS") if f'<symbol id="{card}"' not in drawing] == []


def test_twins_have_keys_of_their_own_in_a_hand_and_in_a_trick(dealt):
    hands = ["5S 9S 9S", "5S 6D 7D", "6H 7H 8H", "6C 7C 8C"]
    north, east, *_ = dealt(hands, decks=2, equal_plays=True).tabs
    assert north.hand == ["5S", "9S", "9S"]
    assert len(set(north.data("hand", "key"))) == 3
    north.move("play", "5S")
    [first] = north.data("plays", "key")
    east.move("play", "5S")
    under, top = north.data("plays", "key")
    assert under == first != top


def test_a_lone_card_and_a_joker_are_offered_on_a_pair(dealt):
    hands = ["5S 5D KS", "4S 9D XR", "6H 7H 8H", "6C 7C 8C"]
    north, east, *_ = dealt(hands, jokers=True).tabs
    north.move("play", "5S", "5D")
    assert east.data("actions", "plays") == ["92two 9s;X1a joker;"]
    assert east.regions["hand"].count("data-wild") == 1
    east.move("play", "XR", "9D")
    assert "Two 9s" in north.text("doing-1")


def test_a_lone_joker_is_called_one_on_its_chair(dealt):
    north, east, *_ = dealt(["5S 5D XB", "4S 9D TD", "6H 7H 8H", "6C 7C 8C"], jokers=True).tabs
    north.move("play", "XB")
    assert "A joker" in east.text("doing-0")


def test_a_set_of_twelve_is_offered_with_one_digit_and_laid_in_a_heap(dealt):
    nines = "9S 9S 9D 9D 9H 9H 9C 9C XB XB XR XR"
    others = [
        " ".join(rank + suit for rank in ranks for suit in "SDHC") for ranks in ("345", "678")
    ]
    north, *_ = dealt([nines, *others, others[0]], decks=2, jokers=True).tabs
    assert "9aten 9s;9beleven 9s;9ctwelve 9s;" in north.data("actions", "plays")[0]
    north.move("play", *nines.split())
    assert "heap" in north.regions["plays"]


def test_the_lowest_are_offered_only_where_they_must_go_back(dealt_again):
    hands = ["3C 4C 4D", "6C 7C 8C", "9C TC JC", "QC AC 2C"]
    north, east, *_ = dealt_again(hands, exchange=True, return_lowest=True).tabs
    assert (north.data("actions", "lowest"), east.data("actions", "lowest")) == (["3C 4D"], ["6C"])
    assert "the lowest goes back" in east.text("actions")
    assert dealt_again(hands, exchange=True).host.data("actions", "lowest") == []


@pytest.mark.parametrize(
    ("rule", "leader", "caption", "prompt"),
    [
        ("last_chair", 3, "West leads from the last chair", "You dealt, so lead"),
        ("lowest_card", 2, "South leads, holding the lowest card", "You hold the lowest card"),
    ],
)
def test_a_first_lead_is_explained_and_a_later_one_is_not(dealt, rule, leader, caption, prompt):
    live = dealt(["5S 6S 7S", "5D 6D 7D", "3H 6H 2H", "5C 6C 2C"], first_lead=rule)
    tab = live.tabs[leader]
    assert live.host.text("caption") == caption
    assert prompt in tab.text("actions")
    tab.move("play", tab.hand[-1])
    live.venue.wait(2)
    assert live.host.text("caption").endswith(" leads")
    assert "Your lead" in tab.text("actions")


def test_a_president_who_falls_is_shown_so_and_told_why(dealt_again):
    north, east, south, west = dealt_again(
        ["3C 4C 5C", "2S 2D 2H", "9C TC JC", "QC KC AC"], downfall=True, plain_twos=True
    ).tabs
    north.move("play", "3C")
    east.move("play", "2S")
    for tab in (south, west, north):
        tab.move("pass")
    north.venue.wait(2)
    east.move("play", "2D", "2H")
    north.reload()
    assert north.text("actions") == (
        "East went out before you, so you fall. Your cards are thrown in."
    )
    assert (south.text("doing-0"), south.text("doing-1")) == ("Fallen", "Out 1st")


def test_a_fall_that_ends_the_round_is_told_with_the_next_deal(dealt_again):
    live = dealt_again(
        ["3C 4C 5C", "2S 2D 2H", "9C 9D 9H", "QC KC AC"], downfall=True, no_finish_on_two=True
    )
    north, east, south, _ = live.tabs
    north.move("play", "3C")
    east.move("play", "2S")
    live.venue.wait(2)
    east.move("play", "2D", "2H")
    live.venue.wait(2)
    south.move("play", "9C", "9D", "9H")
    assert live.game.rounds == 2
    assert "so you fall. Your cards are thrown in. East deals next." in north.text("actions")
    assert "fall" not in south.text("actions")


def test_under_plain_twos_a_revolution_gives_the_three_no_power(dealt):
    hands = ["9S 9D 9H 9C 4S", "3S 7S 8S KS 2S", "3D 7D 8D KD 2D", "3H 7H 8H KH 2H"]
    north, *_ = dealt(hands, revolution=True, plain_twos=True).tabs
    north.move("play", "9S", "9D", "9H", "9C")
    assert north.text("in-force") == "Revolution: low cards win, and the 3 is best"


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        (PRESETS["daifugo"].options, "Daifugō: 9 house rules, in the menu"),
        ({"social": "Q"}, "House rules: A social on a queen"),
        ({"own_rules": ["No pointing"]}, "House rules: Rules of our own"),
    ],
)
def test_the_strip_names_the_rules_and_folds_many(table, options, ending):
    assert table(options=options).start().host.text("in-force").endswith(ending)
