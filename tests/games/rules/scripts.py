"""Games written as short scripts, and games played at random."""

from random import Random

from games.rules import GAMES
from games.rules.cards import DECK, JOKERS, parse_cards
from games.rules.events import Deal, Pass, Play, Sweep, dump_event
from games.rules.game import Move
from games.rules.president.game import President
from games.rules.president.house_rules import HOUSE_RULES
from games.rules.president.tricks import WEAKEST_FIRST
from games.rules.record import Record, Step

NAMES = ["North", "East", "South", "West", "Fifth"]


def random_mix(players, chance):
    """Options for so many, with each house rule as likely to be on as off."""
    options = {rule.key: True for rule in HOUSE_RULES if chance.random() < 0.5}
    options["first_lead"] = chance.choice(["president", "last_chair", "lowest_card"])
    if chance.random() < 0.5:
        options["social"] = chance.choice(WEAKEST_FIRST)
    if players <= 12:
        options["decks"] = chance.choice([1, 2])
    return options | {"rounds": 2, "hand_size": chance.choice([None, 3, "all", "all"])}


RANDOM_MIXES = [
    (players, random_mix(players, Random(f"{players} {number}")))
    for players in range(President.fewest, President.most + 1)
    for number in range(8)
]
"""Players and options, at every size of table."""


def cards(text):
    return parse_cards(text.split())


def hands(*texts):
    return tuple(map(cards, texts))


def dealt(*texts, **options):
    """President's establishing round, in which seat 0 leads."""
    game = President.start(len(texts), {"hand_size": len(cards(texts[0])), **options})
    return game.apply(Deal(len(texts) - 1, hands(*texts)))


def titled(*order, **options):
    """President between rounds, with this hierarchy."""
    past = {"seats": len(order), "order": order, "rounds": 1, "absent_assholes": []}
    return President.resume({"hand_size": 3, **options}, past)


def run(game, script):
    """Makes moves such as ``3S 3D, pass, sweep``, each for whoever's turn it is."""
    for move in script.split(", "):
        plain = {"pass": Pass, "sweep": Sweep}.get(move)
        game = game.apply(plain(game.turn) if plain else Play(game.turn, cards(move)))
    return game


def random_steps(game, chance):
    """Any legal move after another, to the end of the session."""
    event = game.opening_deal(chance)
    for _ in range(20_000):
        step = Step(event, game, game.apply(event))
        yield step
        game = step.after
        if game.over:
            return
        seat, _ = game.clock_move(chance.choice(game.waits()), chance)
        event = game.event_for(seat, chance.choice(game.legal_moves(seat)), chance)
    raise AssertionError("The session does not end.")


def random_session(key, players, options, seed):
    steps = list(random_steps(GAMES[key].start(players, options), Random(seed)))
    names = [f"Seat {seat}" for seat in range(players)]
    return Record(key, names, options, [dump_event(step.event) for step in steps]), steps


def next_deal(game, seed=0):
    dealer = game.waits()[0].seat
    return game.event_for(dealer, Move("deal"), Random(seed))


def cards_in(value):
    """Every card that can be found anywhere inside a value."""
    if isinstance(value, str):
        return [value] if value in DECK + JOKERS else []
    if hasattr(value, "__dict__"):
        value = list(vars(value).values())
    if isinstance(value, tuple | list | frozenset):
        return [card for part in value for card in cards_in(part)]
    return []
