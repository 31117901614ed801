import pytest

from games.president.setup import PresidentSetupForm
from games.rules.cards import parse_cards
from games.rules.events import Deal
from games.rules.president.game import President
from games.rules.president.presets import PRESETS
from games.rules.president.view import Phase
from games.tables import Setup

FIRST = ["3S 3D 3H", "4S 4D 4H", "5S 5D 5H", "6S 6D 7H"]
SECOND = ["3C 4C 5C", "6C 7C 8C", "9C TC JC", "QC AC 2C"]


@pytest.fixture
def exchanging(table, monkeypatch):
    """North is President and West is last, and the second round has just been dealt."""
    live = table(options={"hand_size": 3, "exchange": True}).start(FIRST)
    for tab, hand in zip(live.tabs[:3], FIRST, strict=False):
        tab.move("play", *hand.split())
    deal = Deal(3, tuple(parse_cards(hand.split()) for hand in SECOND))
    with monkeypatch.context() as stacked:
        stacked.setattr(President, "event_for", lambda *_: deal)
        assert live.tabs[3].move("deal") is None
    return live


def test_the_pair_see_the_tribute_and_what_comes_back(exchanging):
    north, east, south, west = exchanging.tabs
    assert north.hand == ["3C", "4C", "5C", "AC", "2C"]
    assert "Pick two cards" in north.text("actions")
    assert "Waiting for North and East" in south.text("actions")
    moment = east.moment
    assert north.move("give", "3C", "4C") is None
    assert east.move("give", "6C", moment=moment) is None
    assert west.hand == ["3C", "4C", "QC"]
    assert "You got back" in west.text("swap")
    assert "Your lead" in north.text("actions")


@pytest.mark.parametrize("cards", [[], ["3C"], ["3C", "4C", "5C"]])
def test_the_wrong_number_of_cards_is_refused_and_moves_nothing(exchanging, cards):
    before = exchanging.game, exchanging.events
    assert exchanging.host.move("give", *cards) == "Choose two cards to give back."
    assert (exchanging.game, exchanging.events) == before


def test_nobody_but_the_pair_is_sent_the_exchanged_cards(exchanging, guest):
    north, east, south, west = exchanging.tabs
    watcher = exchanging.visitor(guest("Watcher"))
    north.move("give", "3C", "AC")
    east.move("give", "6C")
    south.reload()
    for tab in (north, east, south, west, watcher):
        sent = "".join(tab.frames)
        seen = [word for word in ("3C", "AC", "2C", "ace of clubs", "A♣") if word in sent]
        assert seen[:3] == (["3C", "AC", "2C"] if tab in (north, west) else [])


@pytest.mark.parametrize("restart", [False, True])
def test_a_president_who_reloads_is_asked_again(venue, exchanging, restart):
    north = exchanging.host
    before = north.hand, north.text("actions"), north.text("swap")
    if restart:
        venue.restart()
    north.reload()
    assert (north.hand, north.text("actions"), north.text("swap")) == before
    assert north.move("give", "3C", "2C") is None


@pytest.mark.parametrize("by", ["bot", "clock"])
def test_the_lowest_go_back_for_a_president_who_leaves_or_dawdles(venue, exchanging, by):
    exchanging.tabs[1].move("give", "6C")
    if by == "bot":
        exchanging.host.send(do="leave")
    venue.wait_until(lambda: exchanging.game.phase is Phase.PLAY, limit=31)
    gift = [event for event in exchanging.events if event["type"] == "give"][-1]
    assert (gift["seat"], gift["cards"], gift["by"]) == (0, ["3C", "4C"], by)


def cries(tab):
    return [signal["text"] for signal in tab.signals if signal["name"] == "shout"]


def test_a_skip_is_announced_to_everyone(table):
    hands = ["5S 8S 9S", "5D 8D TS", "6H JS QS", "6C KS 2S"]
    north, east, _, west = table(options={"hand_size": 3, "equal_skips": True}).start(hands).tabs
    assert "Equal cards skip" in west.text("in-force")
    assert "misses their turn" in west.text("rules")
    north.move("play", "5S")
    east.move("play", "5D")
    assert cries(west) == ["Skip!"]
    assert "South is skipped!" in west.feed
    assert "Skipped" in west.text("doing-2")


def test_a_revolution_is_announced_and_stays_on_show(table):
    hands = ["9S 9D 9H 9C 4S", "3S 7S 8S KS 2S", "3D 7D 8D KD 2D", "3H 7H 8H KH 2H"]
    north, east, *_ = table(options={"hand_size": 5, "revolution": True}).start(hands).tabs
    north.move("play", "9S", "9D", "9H", "9C")
    assert cries(east) == ["Revolution!"]
    east.reload()
    assert "low cards win" in east.text("in-force")
    assert east.hand == ["2S", "KS", "8S", "7S", "3S"]


def test_someone_who_finishes_on_a_two_is_shown_as_last(table):
    hands = ["2S 2D 2H", *FIRST[1:]]
    north, east, *_ = table(options={"hand_size": 3, "no_finish_on_two": True}).start(hands).tabs
    north.move("play", "2S", "2D", "2H")
    assert "Out 4th" in east.text("doing-0")


def chosen(**posted):
    form = PresidentSetupForm(posted)
    assert form.is_valid()
    return form.setup().options


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_replaces_the_switches_and_is_recognised_again(preset):
    options = chosen(preset=preset, revolution="on", whole_deck="on", rounds="3")
    assert options == {**PRESETS[preset].options, "rounds": 3}
    assert PresidentSetupForm(initial_setup=Setup(options))["preset"].value() == preset


def test_a_table_can_pick_its_own_rules():
    options = chosen(preset="own", revolution="on", whole_deck="on", hand_size="5")
    assert options == {"revolution": True, "hand_size": "all"}
    form = PresidentSetupForm(initial_setup=Setup(options))
    shown = [form[name].value() for name in ("preset", "revolution", "whole_deck", "hand_size")]
    assert shown == ["own", True, True, None]
