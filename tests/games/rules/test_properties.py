"""What holds in every game, at every size of table, whatever the players do."""

import json
from itertools import chain

import pytest

from games.rules import GAMES
from games.rules.abroasta.view import Phase
from games.rules.events import Deal
from games.rules.record import Record
from tests.games.rules.scripts import RANDOM_MIXES, cards_in, random_session

OPTIONS = {"president": {"rounds": 3}, "abroasta": {"limit": 20}}
TABLES = [
    (key, players, OPTIONS[key])
    for key, game in GAMES.items()
    for players in range(game.fewest, game.most + 1)
] + [("president", players, options) for players, options in RANDOM_MIXES]


@pytest.fixture(scope="module", params=TABLES, ids=str)
def session(request):
    return random_session(*request.param, seed=str(request.param))


def face_up(game):
    if game.key == "president":
        return [*game.swept, *chain(*(play.cards for play in game.trick.plays))]
    return list(chain(*(pile.cards for pile in game.middle.piles)))


def test_cards_are_conserved(session):
    for event, _, game in session[1]:
        if isinstance(event, Deal):
            pack = sorted(chain(*event.hands))
        hidden = [*filter(None, chain(*game.hands)), *getattr(game, "discarded", ())]
        assert sorted([*hidden, *face_up(game)]) == pack


def test_every_round_ends_with_a_place_for_everyone(session):
    record, steps = session
    ends = [step.after for step in steps if step.ends_round]
    assert len(ends) == sum(isinstance(step.event, Deal) for step in steps)
    for game in ends:
        assert sorted(finish.seat for finish in game.finishes()) == list(range(len(record.players)))


def test_the_record_replays_to_the_same_game(session):
    record, steps = session
    assert list(Record.parse(record.dumps().encode()).steps()) == steps


def test_a_checkpoint_resumes_to_the_same_game(session):
    record, steps = session
    for event, before, after in steps:
        if isinstance(event, Deal):
            checkpoint = json.loads(json.dumps(before.checkpoint()))
            assert type(before).resume(record.options, checkpoint).apply(event) == after


def test_a_view_holds_no_hidden_card(session):
    record, steps = session
    for number, (_, _, game) in list(enumerate(steps))[:: len(steps) // 12 or 1]:
        # The aces that starting places wait for are pictures, not cards.
        public = set(face_up(game) + cards_in(getattr(game, "middle", [()])[0]))
        seat = number % len(record.players)
        own = () if game.phase is Phase.READY else game.hands[seat]
        swaps = [swap for swap in getattr(game, "swaps", ()) if seat in (swap.upper, swap.lower)]
        assert set(cards_in(game.view(None))) == public
        assert set(cards_in(game.view(seat))) <= {*public, *own, *cards_in(swaps)}
