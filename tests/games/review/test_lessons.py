"""The better moves on a replay's page, from reviews as they are stored: without reasons."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.models import Placing, Review, Seat
from tests.games.review.test_reviewing import stored

HANDS = ["3S 3D 5S 9S KS", "4S 6S 6D TS AS", "3H 4D 4H 5D 5H", "3C 4C 5C 6H 6C"]
MOVES = [(0, "5S"), (1, "6S"), (2, ""), (3, ""), (0, "9S"), (1, "TS"), (2, ""), (3, "")]
MOVES += [(0, "KS"), (1, "AS"), (2, ""), (3, ""), (0, ""), (3, None), (1, "4S"), (2, "5D")]
MOVES += [(3, "6H"), (0, ""), (1, ""), (2, ""), (3, None), (3, "6C"), (0, ""), (1, ""), (2, "")]
MOVES += [(3, None), (3, "3C"), (0, ""), (1, "6D"), (2, ""), (3, ""), (0, ""), (3, None)]
MOVES += [(2, "4D 4H"), (3, ""), (0, ""), (3, None), (2, "5H"), (3, ""), (0, ""), (3, None)]
MOVES += [(2, "3H"), (3, "4C"), (0, ""), (3, None), (3, "5C")]


def better(move, cards, gain):
    return {"move": move, "type": "play" if cards else "pass", "cards": cards.split(), "gain": gain}


@pytest.fixture
def people(make_player):
    return make_player("Ann"), make_player("Bo"), make_player("Cy")


@pytest.fixture
def reviewed(people):
    def reviewed(*lessons):
        """With these lessons for Ann, and then for Bo."""
        session = stored(people[0], [hand.split() for hand in HANDS], MOVES)
        for number, player in enumerate(people):
            Seat.objects.filter(session=session, number=number).update(player=player, bot="")
        for placing in Placing.objects.filter(round__session=session):
            own = dict(enumerate(lessons)).get(placing.seat.number, [])
            Review.objects.create(placing=placing, expected_place=2.5, lessons=own)
        return reverse("replay", args=[session.pk, 1])

    return reviewed


def plain(html):
    return " ".join(strip_tags(html).replace("\u2068", "").replace("\u2069", "").split())


def entries(page):
    lists = re.findall(r'<ol class="lessons">(.*?)</ol>', page.text, re.S)
    return [entry for each in lists for entry in re.findall(r"<li>(.*?)</li>", each, re.S)]


def board(client, address, move):
    return client.get(f"{address}?move={move + 1}", headers={"HX-Target": "board"}).text


def test_the_costliest_comes_first_with_its_size_and_reason(reviewed, people, visit):
    address = reviewed([better(1, "3S 3D", 0.4), better(9, "", 0.9)])
    assert [*map(plain, entries(visit(people[0]).get(address)))] == [
        "Ann plays a king. Costs about 0.9 places. Better to pass. Playing a king may not win the "
        "trick, and leaves you nothing better than a 3. Move 10 Play from here",
        "Ann plays a 5. Costs about 0.4 places. Better to play two 3s. The lead is your best "
        "chance to shed your weakest cards. Move 2 Play from here",
    ]


def test_without_a_reason_the_size_stands_alone(reviewed, people, visit):
    address = reviewed([], [better(15, "6D", 0.3)])
    [entry] = entries(visit(people[0]).get(address))
    assert "Costs about 0.3 places. Better to play a 6. Move" in plain(entry)


def test_a_lesson_is_given_once_and_is_still_there_at_each_of_its_moves(reviewed, people, visit):
    address = reviewed([], [better(2, "AS", 0.3), better(6, "AS", 0.6), better(19, "6D", 0.4)])
    page = (client := visit(people[1])).get(address)
    assert page.text.count("Better to play an ace.") == 1
    first, _ = entries(page)
    assert re.findall(r'href="\?move=(\d+)"', first) == ["7", "3"]
    repeat = plain(board(client, address, 2))
    assert "Playing a 6 splits your only pair. The difference is about 0.3" in repeat
    assert "Better to" not in board(client, address, 3)


def test_two_reasons_to_pass_are_two_lessons(reviewed, people, visit):
    address = reviewed([], [better(2, "", 0.3), better(10, "", 0.6)])
    assert len(entries(visit(people[1]).get(address))) == 2


def test_each_reader_has_their_own_mistakes_first(reviewed, people, visit):
    address = reviewed([better(9, "", 0.3)], [better(10, "", 0.8)])
    pages = [visit(reader).get(address) for reader in people]
    names = [[plain(entry).split()[0] for entry in entries(page)] for page in pages]
    assert names == [["Ann", "Bo"], ["Bo", "Ann"], ["Bo", "Ann"]]
    assert ["at any of your turns" in page.text for page in pages] == [False, False, True]


def test_the_entry_and_the_board_both_offer_that_position(reviewed, people, visit):
    address, client = reviewed([better(9, "", 0.9)]), visit(people[0])
    [entry] = entries(page := client.get(address))
    action = f'action="{reverse("play_from_here", args=[page.context["session"].pk, 1, 9])}"'
    assert action in entry
    assert action in board(client, address, 9)
