"""What President's house rules ask of a live table."""

import pytest
from django.urls import reverse

from accounts.models import Player
from games.access.people import Person
from games.history.records import record_of
from games.live.commands import Refresh
from games.rules.events import Deal
from games.rules.president.game import President
from tests.games.live.conftest import NAMES
from tests.games.rules.scripts import hands

HANDS = ["3S 9S 9H", "4S 5H KD", "6S 7H QD", "8S TH JD"]
NORTH_WINS = ["2S 2D 2H", "4S 4D 4H", "5S 5D 5H", "6S 6D 6H"]


@pytest.fixture
def always_deal(monkeypatch):
    def always_deal(texts):
        monkeypatch.setattr(President, "_shuffle", lambda game, seat, _: Deal(seat, hands(*texts)))

    return always_deal


def heard(tab, name):
    return [signal["text"] for signal in tab.signals if signal["name"] == name]


def test_a_social_asks_all_who_are_there_and_within_their_limit(venue, table):
    live = table(people=5, options={"hand_size": 3, "social": "3"}).start([*HANDS, "AS AD KS"])
    north, east, south, west, _ = live.tabs
    venue.post(live.session.pk, Refresh(Person.of(east.player)._replace(drink_limit=0)))
    south.send(do="leave")
    north.move("play", "3S")
    assert live.events[-1] | {"at": 0} == {
        "type": "toast", "seat": 0, "rule": "social", "targets": [0, 3, 4], "at": 0
    }  # fmt: skip
    assert heard(east, "shout") == heard(west, "shout") == ["Social!"]
    assert (heard(east, "notice"), heard(west, "notice")) == ([], ["House rule: take a drink!"])
    assert west.text("banners") == ""
    assert east.move("play", "4S") is None
    venue.restart()
    north.open()
    assert dict(live.room.progress.drinks) == {0: 1, 3: 1, 4: 1}


def test_passes_cost_drinks_up_to_the_limit_and_the_record_replays(venue, table):
    live = table(options={"hand_size": 3, "pass_drinks": True}, family_friendly=True).start(HANDS)
    north, east, south, west = live.tabs
    venue.post(live.session.pk, Refresh(Person.of(east.player)._replace(drink_limit=1)))
    north.move("play", "9S", "9H")
    for tab in (east, south, west):
        tab.move("pass")
    venue.wait(3)
    north.move("play", "3S")
    east.move("pass")
    assert dict(live.room.progress.drinks) == {1: 1, 2: 1, 3: 1}
    assert heard(east, "notice") == ["House rule: do a forfeit!"]
    assert "East is asked for a forfeit." in north.feed
    assert "drink" not in " ".join([north.feed, *map(north.text, north.regions)]).lower()
    live.finish_round()
    live.session.refresh_from_db()
    assert len(record_of(live.session).outcome()["rounds"]) == 1


def test_nobody_drinks_to_moves_that_were_skipped(table):
    options = {"hand_size": 3, "social": "4", "pass_drinks": True}
    live = table(people=1, options=options).start(NORTH_WINS)
    live.host.move("play", "2S", "2D", "2H")
    assert live.host.send(do="skip") is None
    assert (live.game.rounds, dict(live.room.progress.drinks)) == (1, {})


@pytest.mark.parametrize("absence", ["close", "leave"])
def test_a_president_falls_while_a_stand_in_holds_the_seat(venue, table, always_deal, absence):
    live = table(people=5, options={"hand_size": 3, "downfall": True})
    live.start([*NORTH_WINS, "7S 7D 7H"]).finish_round()
    north, east, *others = live.tabs
    always_deal(["3S 3D 9H", "2S KD KH", "4S 5S 6S", "4D 5D 6D", "4H 5H 6H"])
    live.play_until(lambda: not live.game.between_rounds)
    north.close() if absence == "close" else north.send(do="leave")
    venue.wait_until(lambda: live.game.turn == 1)
    east.move("play", "KD", "KH")
    live.play_until(lambda: live.game.fallen == 0, [east, *others])
    assert heard(east, "shout") == ["Downfall!"]
    live.finish_round([east, *others])
    fell = live.session.rounds.last().placings.get(seat__number=0)
    assert (fell.place, fell.title, fell.stood_in) == (5, "asshole", True)


def test_thirteen_who_wait_get_two_decks_and_sixteen_fill_the_table(table, guest):
    live = table(people=16)
    late = live.visitor(guest("Late"))
    assert late.send(do="sit") == "The table is full: President seats 16."
    for tab in live.tabs[13:]:
        tab.send(do="leave")
    assert "two decks" in live.host.text("waiting-rules").lower()
    assert live.start().game.view(None).counts == (7,) * 13
    live.tabs[12].send(do="leave")
    live.venue.restart()
    late.open()
    assert "two decks" in late.text("rules").lower()
    assert late.send(do="sit") is None


def test_a_thirteenth_at_a_one_deck_table_watches_and_is_told_why(table, guest, client):
    live = table(people=12).start()
    late = live.visitor(guest(NAMES[12]))
    reason = "This game began with one deck, which seats 12."
    doorstep = client.get(live.session.get_absolute_url()).text
    assert (reason in doorstep, "Take a seat" in doorstep) == (True, False)
    assert late.send(do="sit").startswith(reason)
    assert reason in late.text("banners")
    assert "Take a seat" not in late.text("banners")
    assert President.most_with(live.session.options, 0) == 16


@pytest.fixture
def reign(table, always_deal):
    """East, who is not the host, has come first three times."""
    east_wins = [NORTH_WINS[1], NORTH_WINS[0], *NORTH_WINS[2:]]
    live = table(options={"hand_size": 3, "own_rules": ["No <i>names</i>"]})
    live.start(["4S 5C 6C", *east_wins[1:]])
    always_deal(east_wins)
    live.host.move("play", "4S")
    while live.game.rounds < 3:
        assert live.tabs[1].send(do="add_rule", text="Too soon")
        live.finish_round()
    return live


def test_a_president_of_three_rounds_adds_a_rule_once(venue, reign):
    north, east, south, _ = reign.tabs
    assert "earned you a rule" in east.text("banners")
    assert north.text("banners") == north.text("added-rules") == ""
    assert "three rounds running" in south.send(do="add_rule", text="Mine")
    assert east.send(do="add_rule", text=" \u202e ") == "Type something first."
    assert "120 characters" in east.send(do="add_rule", text="x" * 121)
    assert east.send(do="add_rule", text=" <b>Left</b>\n hands ") is None
    east.send(do="add_rule", text="<b>Left</b> hands")
    assert east.refusals[-1]["stale"]
    assert heard(south, "notice") == ["East adds a rule: \u2068<b>Left</b> hands\u2069"]
    assert east.text("banners") == ""
    reign.finish_round()
    venue.restart()
    south.open()
    assert "&lt;b&gt;Left&lt;/b&gt; hands" in south.regions["added-rules"]
    assert "Added by East" in south.text("added-rules")


STRIKE = {"do": "strike_rule", "seat": 1, "text": "Lfet hands"}


def test_its_author_strikes_it_out_and_words_it_again(reign):
    _, east, south, _ = reign.tabs
    east.send(do="add_rule", text="Lfet hands")
    assert "Strike out" not in south.text("added-rules")
    assert south.send(**STRIKE) == "Only the host can do that."
    assert "Strike out" in east.text("added-rules")
    assert east.send(**STRIKE) is None
    assert east.send(do="add_rule", text="Left hands") is None
    assert east.send(**STRIKE) == "That rule is no longer in force."
    assert south.text("added-rules") == "Left hands Added by East"


def test_what_the_host_strikes_out_is_not_repeated_and_cannot_be_added_again(venue, reign):
    north, east, south, _ = reign.tabs
    east.send(do="add_rule", text="Lfet hands")
    assert north.send(**STRIKE) is None
    assert heard(south, "notice")[1:] == ["A rule that East added is struck out."]
    venue.restart()
    east.open()
    assert "three rounds running" in east.send(do="add_rule", text="Lfet hands")


def test_a_rule_goes_with_an_author_who_is_removed_or_deleted(reign, client):
    north, east, south, _ = reign.tabs
    east.send(do="add_rule", text="Rude")

    def shown():
        page = client.get(reverse("table_rules", args=[reign.session.code])).text
        return ["Rude" in each for each in (south.text("added-rules"), page)]

    north.send(do="remove", seat=1, name="East")
    assert shown() == [False, False]
    north.send(do="bar", who=east.player.pk, on=0)
    assert shown() == [True, True]
    Player.objects.filter(pk=east.player.pk).update(is_active=False)
    assert not shown()[1]


def test_leaving_ends_a_reign(reign):
    east = reign.tabs[1]
    east.send(do="leave")
    assert east.send(do="sit") is None
    assert (east.text("banners"), reign.game.lawgiver) == ("", None)


def test_someone_who_is_muted_adds_none(reign):
    north, east, *_ = reign.tabs
    north.send(do="mute", who=east.player.pk, on=1)
    assert east.text("added-rules") == ""
    assert east.send(do="add_rule", text="Boo") == "The host has muted you."
    assert reign.game.decrees == ()
