"""Rounds made by hand, with answers worked out from the rules, read on the replay's page."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.history.records import store_record
from games.models import GameSession
from games.rules.record import Record

RANKS = "A23456789TJQK"
SPADES, DIAMONDS, HEARTS, CLUBS = ([rank + suit for rank in RANKS] for suit in "SDHC")
KIND_WORD = "Nothing to mend in this round. Well played!"


class Race:
    """Ann is dealt the spades and hearts, and Bo the diamonds and clubs. Go is at 0:01."""

    def __init__(self, **options):
        self.options, self.now = options, 1000
        self.events = [
            {"type": "deal", "seat": 1, "hands": [SPADES + HEARTS, DIAMONDS + CLUBS], "at": 0},
            {"type": "ready", "seat": 0, "at": 500},
            {"type": "go", "seat": 1, "at": 1000},
        ]

    def add(self, after, **event):
        self.now += round(after * 1000)
        self.events.append({**event, "at": self.now})
        return self

    def lay(self, cards, pile=0, after=0.1, **more):
        for card in cards.split() if isinstance(cards, str) else cards:
            onto = {} if card in ("AS", "AD") else {"pile": pile}
            self.add(after, type="lay", seat=int(card[1] in "DC"), card=card, **onto, **more)
        return self

    def slap(self, seat, pile, after=0.5, **more):
        return self.add(after, type="slap", seat=seat, pile=pile, **more)

    def ann_runs_out(self):
        """In 2.6 s, on a pile of 26. Bo's A♦ is laid out as a pile of one."""
        return self.lay(SPADES + HEARTS)


@pytest.fixture
def people(make_player):
    return [make_player("Ann"), make_player("Bo")]


@pytest.fixture
def read(people, visit):
    def read(race, *, reader=0, seated=people, **columns):
        """For each person: their name, then each finding with the move it links to, or remark."""
        record = Record("abroasta", [each.name for each in people], race.options, race.events)
        session = store_record(record, seated, datetime(2025, 3, 3, tzinfo=UTC))
        GameSession.objects.filter(pk=session.pk).update(**columns)
        read.page = visit(people[reader]).get(reverse("replay", args=[session.pk, 1])).text
        review = re.search(r'<section id="time".*?</section>', read.page, re.S)[0]
        accounts = {}
        for account in re.findall(r"<details.*?</details>", review, re.S):
            links = re.findall(r'<a href="\?move=(\d+)">(.*?)<small>', account, re.S)
            remarks = re.findall(r"<p>(.*?)</p>", account, re.S)
            name = unescape(re.search("<bdi>(.*?)</bdi>", account)[1])
            accounts[name] = [(plain(s), int(n)) for n, s in links] + [*map(plain, remarks)]
        return accounts

    return read


def plain(html):
    return " ".join(re.sub("[\u2068\u2069]", "", unescape(strip_tags(html))).split())


def test_quick_play_gets_a_kind_word_and_a_four_that_had_no_time_is_bad_luck(read):
    assert read(Race().ann_runs_out().slap(0, 1).slap(1, 0)) == {
        "Ann": [KIND_WORD],
        "Bo": [KIND_WORD, "The 4♣ was bad luck: it never fitted for long."],
    }


def test_waits_are_listed_longest_first_and_under_three_seconds_is_none(read):
    race = Race().lay("AS AD").lay("2S", after=2.8).lay("3S", after=4).lay("4S 5S 6S")
    race.lay("7S", after=6.8).lay(SPADES[7:] + HEARTS).slap(0, 1).slap(1, 0)
    # The A♦ wants a 2 all along, so Ann's 2♥ fits during both of her waits, and is not counted too.
    assert read(race)["Ann"] == [
        ("6.8 s The 7♠ waited, though it fitted on the 6♠.", 10),
        ("4.0 s The 3♠ waited, though it fitted on the 2♠.", 6),
        "A card that fitted was left waiting 2 times, for 11 s in all.",
    ]


def test_the_four_that_fitted_is_said_once_and_before_any_wait(read):
    race = Race().lay("AS 2S 3S").lay("AD", after=2).lay("4S", after=2.5)
    race.lay("2D", 1).lay("3D", 1).lay("4H", 1).lay(HEARTS[4:], 1).lay("AH 2H 3H", 1)
    race.lay(SPADES[4:]).slap(0, 0).slap(1, 1)
    assert read(race)["Bo"] == [
        ("8 points The 4♣ fitted for 4 s, and stayed in hand to the end.", 6)
    ]


def test_laying_the_wrong_four_needs_no_time_to_be_a_mistake(read):
    race = Race().lay("AS AD").lay("2D 3D 4D", 1).lay(SPADES[1:] + HEARTS).slap(0, 1).slap(1, 0)
    said = "The 4♦ went where the 4♣ could have gone, and the 4♣ stayed in hand to the end."
    assert read(race)["Bo"] == [(f"8 points {said}", 7)]


def test_a_thinner_pile_that_was_free_costs_the_difference(read):
    accounts = read(Race().ann_runs_out().slap(0, 0).slap(1, 1))
    said = "25 points The pile slapped had 26 cards. A pile of 1 card was still free."
    assert accounts["Ann"] == [(said, 29)]


@pytest.mark.parametrize(
    ("seconds", "lost", "blamed"), [(2, 0, True), (1.9, 0, False), (2, 1, False)]
)
def test_a_pile_that_someone_else_took_counts_if_there_was_time_and_no_try(
    read, people, make_player, seconds, lost, blamed
):
    people.append(make_player("Cy"))
    race = Race()
    ann = SPADES + HEARTS[:4]
    rest = [card for card in DIAMONDS + HEARTS[4:] + CLUBS if card != "KC"]
    race.events[0]["hands"] = [ann, rest[:17], rest[17:]]
    race.events.insert(2, {"type": "ready", "seat": 2, "at": 600})
    # The A♥ opens a pile of four, and Bo's A♦ is laid out as a pile of one.
    race.lay(SPADES).add(0.1, type="lay", seat=0, card="AH").lay("2H 3H 4H", 1)
    race.slap(0, 1).slap(2, 2, after=seconds).slap(1, 0, lost=lost)
    said = (
        "12 points The pile slapped had 13 cards. "
        "A pile of 1 card stood free long enough to reach, until Cy took it."
    )
    assert read(race)["Bo"] == [(said, 22) if blamed else KIND_WORD]


def test_the_finishers_pile_was_never_free_for_anyone_else(read):
    accounts = read(Race().ann_runs_out().slap(0, 1, after=4).slap(1, 0, after=4))
    assert accounts["Bo"][0] == KIND_WORD


def close_piles(**options):
    """Ann's last cards leave piles of 16 and 14."""
    race = Race(**options).lay(SPADES).lay("AC 2C 3C").lay("AD").lay(HEARTS[1:], 1)
    return race.lay("AH", 1)


def test_piles_that_look_alike_are_blamed_only_where_sizes_are_shown(read):
    race = close_piles().slap(0, 0).slap(1, 1)
    hard = "There was a cheaper pile, but that was hard to tell by eye."
    assert read(race)["Ann"] == [KIND_WORD, hard]
    assert "Pile sizes were hidden" in read.page
    said = "2 points The pile slapped had 16 cards. A pile of 14 cards was still free."
    assert read(race, show_pile_sizes=True)["Ann"] == [(said, 33)]
    assert "Pile sizes were hidden" not in read.page


def test_a_four_in_the_pile_counts_against_the_slapper_only_if_it_showed(read):
    def race(*more):
        race = Race(four_of_clubs="hand_or_pile").lay("AS AD").lay("2D 3D 4C", 1).lay(more, 1)
        return race.lay(SPADES[1:] + HEARTS)

    assert read(race().slap(0, 1).slap(1, 0))["Ann"] == [KIND_WORD]
    thick = race(*DIAMONDS[4:], "AC", "2C", "3C", "4D", *CLUBS[4:12])
    # 25 cards with a buried 4♣ cost 33, so the pile of 26 was the cheaper.
    assert read(thick.slap(0, 0).slap(1, 1), show_pile_sizes=True)["Ann"] == [KIND_WORD]

    on_top = Race(four_of_clubs="hand_or_pile").lay(SPADES).lay("AC 2C 3C 4C AD")
    on_top.lay(HEARTS[1:], 1).lay("AH", 1).slap(0, 0).slap(1, 1)
    said = "The pile slapped had 17 cards. The 4♣ lay on top of it. A pile of 14 cards was still"
    assert read(on_top)["Ann"] == [(f"11 points {said} free.", 34)]


def test_what_a_stand_in_did_is_not_held_against_someone_who_left(read):
    race = Race().lay("AS", after=5).lay(SPADES[1:] + HEARTS, after=4, by="bot")
    accounts = read(race.slap(0, 0, by="bot").slap(1, 1))
    assert accounts["Ann"] == [
        ("5.0 s The A♠ waited, though it could open a pile.", 3),
        "Time when a stand-in or the clock had this seat is not counted.",
    ]
    race = Race().lay(SPADES + HEARTS, after=4, by="bot").slap(0, 0, by="bot").slap(1, 1)
    assert read(race)["Ann"] == ["A stand-in or the clock played this round."]


@pytest.mark.parametrize("seconds", [600, -600])
def test_a_table_that_stopped_or_a_clock_that_jumped_is_nobodys_wait(read, seconds):
    race = Race().lay("AS").lay("2S", after=seconds).lay(SPADES[2:] + HEARTS)
    assert read(race.slap(0, 1).slap(1, 0)) == {"Ann": [KIND_WORD], "Bo": [KIND_WORD]}
    assert "Play stopped for a while" in read.page


def test_a_record_without_times_still_has_its_choices_judged(read):
    race = Race().ann_runs_out().slap(0, 0).slap(1, 1)
    for event in race.events:
        del event["at"]
    accounts = read(race)
    assert accounts["Ann"][0][0].startswith("25 points")
    assert accounts["Bo"] == [KIND_WORD]
    assert "stored without its times" in read.page


def test_the_reader_comes_first_and_bots_are_left_out(read, people):
    race = Race().ann_runs_out().slap(0, 1).slap(1, 0)
    assert list(read(race, reader=1)) == ["Bo", "Ann"]
    assert list(read(race, seated=[people[0], None])) == ["Ann"]


def test_a_name_stays_text(read, people, make_player):
    people[0] = make_player("{0} <b>")
    race = Race().lay("AD").lay("AS 2S", after=2).lay(SPADES[2:] + HEARTS[:-1])
    accounts = read(race.lay("KH", after=2).slap(0, 0).slap(1, 1))
    assert accounts["Bo"][0][0].endswith("Then {0} <b> went out.")
    assert "<b>" not in read.page


def test_the_session_leads_its_players_to_it(read, people, visit):
    read(Race().ann_runs_out().slap(0, 1).slap(1, 0))
    pk, client = GameSession.objects.get().pk, visit(people[0])
    page, replay = client.get(reverse("session", args=[pk])).text, reverse("replay", args=[pk, 1])
    assert f'href="{replay}#time"' in page
    assert "Replay round 1 and see its review" in page


def test_stepping_through_the_replay_does_not_work_it_out(read, people, visit, monkeypatch):
    read(Race().ann_runs_out().slap(0, 1).slap(1, 0))
    monkeypatch.delattr("games.abroasta.review.accounts.Timeline")
    replay = reverse("replay", args=[GameSession.objects.get().pk, 1])
    board = visit(people[0]).get(replay, {"move": 4}, headers={"HX-Target": "board"})
    assert "opens a pile with the A♠" in board.text
