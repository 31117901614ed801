from collections import Counter
from itertools import chain
from random import Random

import pytest

from games.rules.abroasta.game import Abroasta
from games.rules.abroasta.view import Phase
from games.rules.cards import DECK, RANKS, Card
from games.rules.errors import IllegalMove, Malformed, Misfit, Taken
from games.rules.events import Deal, Go, Lay, Ready, Slap
from games.rules.game import Move
from tests.games.rules.scripts import cards


def suits(letters):
    return tuple(Card(rank + suit) for suit in letters for rank in RANKS)


def racing(first="SH", second="DC", **options):
    """Two players who hold two whole suits each."""
    game = Abroasta.start(2, options).apply(Deal(1, (suits(first), suits(second))))
    return game.apply(Ready(0)).apply(Go(1))


def lay(game, seat, laid):
    for card in laid:
        game = game.apply(game.event_for(seat, Move("lay", (card,)), Random(0)))
    return game


def slapping(first="SH", second="DC", **options):
    """Seat 0 has laid everything on one pile, and seat 1 nothing."""
    return lay(racing(first, second, **options), 0, suits(first))


@pytest.mark.parametrize(
    ("players", "decks", "kings_out"), [(2, 1, 0), (3, 1, 1), (5, 2, 4), (8, 2, 0), (9, 3, 3)]
)
def test_kings_are_taken_out_to_make_the_hands_equal(players, decks, kings_out):
    deal = Abroasta.start(players, {}).opening_deal(Random(0))
    missing = Counter(DECK * decks) - Counter(chain(*deal.hands))
    assert [card.rank for card in missing.elements()] == ["K"] * kings_out
    assert len({len(hand) for hand in deal.hands}) == 1


def test_a_deal_that_leaves_out_anything_but_kings_is_refused():
    with pytest.raises(IllegalMove, match="Only kings"):
        Abroasta.start(3, {}).apply(Deal(0, tuple(DECK[1 + seat :: 3] for seat in range(3))))


@pytest.mark.parametrize(
    "options", [{"limit": 9}, {"limit": 1001}, {"limit": "50"}, {"four_of_clubs": "x"}, {"y": 1}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(Malformed):
        Abroasta.start(2, options)


def test_five_players_start_on_two_aces_of_spades_and_one_of_each_other():
    game = Abroasta.start(5, {})
    assert game.apply(game.opening_deal(Random(0))).middle.places == cards("AS AD AH AC AS")


@pytest.mark.parametrize(
    ("before", "event", "reason"),
    [
        ([], Go(1), "Not everyone"),
        ([], Ready(1), "dealer calls go"),
        ([Ready(0)], Ready(0), "already"),
        ([Ready(0)], Go(0), "Only the dealer"),
        ([Ready(0)], Lay(0, Card("AS")), "Wait for go"),
        ([Ready(0)], Lay(0, Card("AD")), "Wait for go"),
        ([Ready(0), Go(1)], Lay(0, Card("AD")), "that you hold"),
        ([Ready(0), Go(1)], Slap(0, 0), "last card"),
    ],
)
def test_nothing_happens_before_its_time(before, event, reason):
    game = Abroasta.start(2, {}).apply(Deal(1, (suits("SH"), suits("DC"))))
    for earlier in before:
        game = game.apply(earlier)
    with pytest.raises(IllegalMove, match=reason):
        game.apply(event)


def test_a_pile_takes_the_next_rank_of_any_suit_before_the_others_open():
    game = lay(lay(racing(), 1, cards("AD 2C")), 0, cards("3H"))
    assert [pile.cards for pile in game.middle.piles] == [cards("AD 2C 3H")]


@pytest.mark.parametrize("card", ["3S", "AH"])
def test_a_card_that_fits_nowhere_is_a_misfit(card):
    with pytest.raises(Misfit):
        lay(racing(), 0, cards(f"AS {card}"))


def test_an_ace_goes_on_a_king_unless_it_has_a_place_of_its_own():
    game = lay(racing(), 0, suits("S"))
    assert len(game.apply(Lay(1, Card("AC"), 0)).middle.piles[0].cards) == 14
    with pytest.raises(IllegalMove, match="nowhere else"):
        game.apply(Lay(1, Card("AD"), 0))


def test_a_tap_finds_the_earliest_pile_and_a_drag_chooses():
    game = lay(lay(racing(), 1, cards("AD")), 0, cards("AS"))
    assert game.event_for(0, Move("lay", cards("2S")), Random(0)).pile == 0
    assert game.event_for(0, Move("lay", cards("2S"), pile=1), Random(0)).pile == 1


def test_a_laid_card_leaves_its_gap():
    slots = lay(racing(), 0, cards("AS")).view(0).slots
    assert (len(slots), slots[:2]) == (26, (None, "AH"))


def test_a_starting_ace_still_in_hand_becomes_a_pile_when_the_race_stops():
    game = slapping()
    assert game.phase is Phase.SLAP
    assert game.middle.piles[1].cards == cards("AD")
    with pytest.raises(IllegalMove, match="race is over"):
        lay(game, 1, cards("2D"))


def test_the_finisher_slaps_first_and_the_first_hand_on_a_pile_has_it():
    with pytest.raises(IllegalMove, match="slaps first"):
        slapping().apply(Slap(1, 1))
    game = slapping().apply(Slap(0, 1))
    with pytest.raises(Taken):
        game.apply(Slap(1, 1))
    with pytest.raises(IllegalMove, match="already have"):
        game.apply(Slap(0, 0))


@pytest.mark.parametrize("pile", [-1, 2])
def test_a_pile_that_is_not_there_cannot_be_slapped(pile):
    with pytest.raises(IllegalMove, match="no such pile"):
        slapping().apply(Slap(0, pile))


@pytest.mark.parametrize(
    ("first", "second", "four_of_clubs", "totals"),
    [
        ("SH", "DC", "hand", (1, 34)),
        ("SC", "DH", "hand", (1, 26)),
        ("SC", "DH", "hand_or_pile", (1, 34)),
    ],
)
def test_a_pile_costs_its_cards_and_the_four_of_clubs_eight(first, second, four_of_clubs, totals):
    game = slapping(first, second, four_of_clubs=four_of_clubs)
    game = game.apply(Slap(0, 1)).apply(Slap(1, 0))
    assert (game.totals, game.over, game.dealer) == (totals, False, 0)


def test_the_session_ends_at_the_limit():
    game = slapping(limit=34).apply(Slap(0, 1)).apply(Slap(1, 0))
    assert (game.over, game.winners, game.losers) == (True, (0,), (1,))


def test_equal_totals_share_the_win_and_nobody_who_wins_loses():
    game = Abroasta.resume({"limit": 34}, {"totals": [33, 0], "rounds": 1, "dealer": 1})
    game = game.apply(Deal(1, (suits("SH"), suits("DC")))).apply(Ready(0)).apply(Go(1))
    game = lay(game, 0, suits("SH")).apply(Slap(0, 1)).apply(Slap(1, 0))
    assert (game.totals, game.winners, game.losers) == ((34, 34), (0, 1), ())
