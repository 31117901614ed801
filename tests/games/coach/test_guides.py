"""A guided first game: every instruction can be followed, whatever the learner did before."""

import re
from html import unescape
from random import Random

import pytest
from django.urls import reverse

from accounts.models import Player
from games.models import GameSession, Round
from games.registry import SPECS
from games.review.reviewing import unreviewed
from games.rules.cards import parse_cards
from games.rules.events import End
from games.rules.game import Move
from games.tasks import clear_away
from tests.games.live.kit import LiveTable
from tests.games.views.site import address, fields_in, table_at

GAMES = ["president", "abroasta"]


def asked_move(game, selector):
    """What tapping the things that are pointed at asks for."""
    if cards := parse_cards(re.findall(r"data-card='(..)'", selector)):
        return Move("play" if game == "president" else "lay", cards)
    if pile := re.search(r"data-pile='(\d+)'", selector):
        return Move("slap", pile=int(pile[1]))
    return Move("pass" if selector == "[data-play]" else re.search(r"=(\w+)\]", selector)[1])


@pytest.fixture
def lesson(venue, client):
    def lesson(game):
        session = table_at(client.post(reverse("learn", args=[game])))
        return LiveTable(venue, session, [session.host])

    return lesson


def obey(live):
    """Does as the page says until the end, and gives all that it said."""
    tab, said = live.host, []
    while not tab.over:
        said.append(tab.text("guide"))
        if not (selector := unescape(tab.data("guide", "points-at")[0])):
            live.venue.wait_until(lambda: tab.text("guide") != said[-1])
            continue
        live.venue.wait(600 * ("skip" not in selector and len(said) % 5 == 1))
        tab.reload()
        assert tab.text("guide") == said[-1]
        move = asked_move(live.session.game, selector)
        if move.type == "skip":
            assert tab.send(do="skip") is None
        else:
            assert tab.move(move.type, *move.cards, pile=move.pile) is None
    return [*said, tab.text("guide")]


def test_president_teaches_each_kind_of_turn(lesson):
    live = lesson("president")
    assert "Hint" not in live.host.text("actions")
    told = [line.split(" Key")[0] for line in obey(live) if not line.startswith("In turn")]
    assert told == [
        "Be first to run out of cards. Start low: tap a 4, then Play.",
        "Beat an 8 with a higher rank: tap a jack, then Play.",
        "Beat a king with a 2, which is the highest card and beats anything.",
        "You won the trick, so you lead. Play two 6s together.",
        "Nothing of yours beats two 10s. Tap Pass.",
        "Beat a 5 with a queen, and you are out!",
        "You are out of cards! Watch the rest, or skip to the result.",
        "First out, so you are President! That is the whole game.",
    ]


def test_abroasta_waits_for_the_learner_and_ends_after_one_race(lesson):
    live = lesson("abroasta")
    said = " ".join(obey(live))
    for words in ("An ace opens", "costs 8 points", "Watch the piles", "last card", "thinnest"):
        assert words in said
    assert {event.get("by") for event in live.events if event.get("seat") == 0} == {None}
    assert live.session.rounds.get().placings.get(seat__number=0).place == 1


@pytest.mark.parametrize("choose", [min, max])
def test_a_learner_who_slaps_a_thick_pile_is_told_what_it_cost(choose):
    spec, chance = SPECS["abroasta"], Random(1)
    guide = spec.coaching.guide
    game = spec.rules.start(4, guide.options).apply(guide.deal)
    while not game.rounds:
        seat = next(seat for seat in game.playing if game.legal_moves(seat))
        moves, sizes = game.legal_moves(seat), [len(p.cards) for p in game.view(0).middle.piles]
        move = moves[0]
        if move.type == "slap":
            move = (choose if seat == 0 else max)(moves, key=lambda move: sizes[move.pile])
        game = game.apply(game.event_for(seat, move, chance))
    game = game.apply(End())
    said, mine = guide.instruct(game.view(0)).text, game.view(0).scores[0].pile
    cost = f"Your pile cost {mine} points, and the thinnest only {min(sizes)}. A real game"
    assert said.startswith(cost if choose is max else "A real game")


@pytest.mark.parametrize("key", GAMES)
def test_each_instruction_holds_for_a_learner_who_ignores_them(key):
    spec, chance = SPECS[key], Random(1)
    guide = spec.coaching.guide
    for _ in range(60):
        game = spec.rules.start(4, guide.options).apply(guide.deal)
        while not game.rounds:
            told, moves = guide.instruct(game.view(0)), game.legal_moves(0)
            assert len(told.text) < 90
            if moves:
                game.apply(game.event_for(0, asked_move(key, told.points_at), chance))
            else:
                assert told.points_at in ("", "[data-do=skip]")
            seat = 0 if moves else chance.choice([s for s in game.playing if game.legal_moves(s)])
            game = game.apply(game.event_for(seat, chance.choice(game.legal_moves(seat)), chance))


@pytest.mark.parametrize("game", GAMES)
def test_it_leads_from_the_rules_to_a_real_game(venue, client, game):
    learn, play = reverse("learn", args=[game]), reverse("play", args=[game])
    rules = client.get(reverse("rules", args=[game]) + "?family").text
    form = fields_in(rules, learn)
    session = table_at(client.post(learn, form))
    assert table_at(client.post(learn, form)) == session
    assert "data-tip" not in client.get(session.get_absolute_url()).text

    live = LiveTable(venue, session, [session.host])
    live.play_until(lambda: live.host.over)
    assert not unreviewed(Round.objects.all())
    form = fields_in(client.get(address("afterwards", session)).text, play)
    assert form["family_friendly"] == "on"


def test_a_learner_who_leaves_is_told_nothing_more(lesson):
    tab = lesson("president").host
    assert tab.send(do="leave") is None
    assert (tab.over, tab.text("guide")) == (True, "")


def test_there_is_no_guide_to_an_unknown_game(client):
    assert client.post(reverse("learn", args=["snap"])).status_code == 404
    assert not GameSession.objects.exists()


def test_a_lesson_and_its_guest_are_cleared_away_after_a_month(lesson, move_clock):
    lesson("president").host.send(do="leave")
    for days, left in ((29, 1), (2, 0)):
        move_clock(days=days)
        clear_away()
        assert (GameSession.objects.count(), Player.objects.count()) == (left, left)
