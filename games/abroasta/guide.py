"""A first race of Abroasta, with a word at each card."""

from collections.abc import Iterator

from games.parts.coaching import Guide, Instruction
from games.rules.abroasta.state import FOUR_OF_CLUBS, PENALTY
from games.rules.abroasta.view import Phase, View
from games.rules.cards import Card, parse_cards
from games.rules.events import Deal
from games.rules.messages import Message, sentences

# The learner holds short runs, and the bots the cards between them.
_HANDS = (
    "AS 2H 2C 4C 4H 5S 5D 7H 8C 9S JD QH KS",
    "AD 2S 3S 3D 4S 6S 7S 8S 9D TS JS QS KD",
    "AH 2D 3H 5H 6D 6H 7D 8D 9H TD JH QD KH",
    "AC 3C 4D 5C 6C 7C 8H 9C TH TC JC QC KC",
)
_DEAL = Deal(3, tuple(parse_cards(hand.split()) for hand in _HANDS))


def instruct(view: View) -> Instruction | None:
    match view.phase:
        case Phase.READY if view.seat not in view.ready:
            text = Message("It is a race to lay all your cards, with no turns. Tap Ready.")
            return Instruction(text, "[data-move=ready]", keys=Message("Key: Space"))
        case Phase.READY:
            return Instruction(Message("This once, the bots will wait whenever you can play."))
        case Phase.RACE if view.playable:
            return _lay(
                view, FOUR_OF_CLUBS if FOUR_OF_CLUBS in view.playable else view.playable[-1]
            )
        case Phase.RACE:
            return Instruction(Message("Nothing of yours fits yet. Watch the piles."))
        case Phase.SLAP if view.seat in view.slappers:
            return _slap(view)
        case Phase.SLAP:
            return Instruction(Message("Whoever ran out slaps first. The rest grab what is left."))
        case Phase.OVER if view.rounds:
            text = Message(
                "A real game goes on until someone has {limit}. The lowest total wins.",
                limit=view.options.limit,
            )
            return Instruction(sentences(*_cost_of_the_slap(view), text))
    return None


def _cost_of_the_slap(view: View) -> Iterator[Message]:
    piles = [score.pile for score in view.scores]
    if view.seat is not None and piles[view.seat] > min(piles):
        yield Message.plural(
            "Your pile cost {count} point, and the thinnest only {fewest}.",
            "Your pile cost {count} points, and the thinnest only {fewest}.",
            piles[view.seat],
            fewest=min(piles),
        )


def _lay(view: View, card: Card) -> Instruction:
    if card in view.middle.places:
        text = Message("An ace opens a pile. Tap your {card}.", card=card.name)
    elif len(view.hand) == 1:
        text = Message("Your last card ends the race! Tap your {card}.", card=card.name)
    elif card == FOUR_OF_CLUBS:
        text = Message.plural(
            "Tap your 4 of clubs. Left in your hand, it costs {count} point.",
            "Tap your 4 of clubs. Left in your hand, it costs {count} points.",
            PENALTY,
        )
    else:
        text = Message("Tap your {card}: one higher than a pile, in any suit.", card=card.name)
    keys = Message("Key: {key}", key=card.rank)
    return Instruction(text, f"#hand [data-card='{card}']", keys=keys, covers="abroasta-race")


def _slap(view: View) -> Instruction:
    piles = view.middle.piles
    number = min(view.middle.free_piles, key=lambda number: len(piles[number].cards))
    text = Message(
        "Each card costs a point. Slap the thinnest pile left: the {card}.",
        card=piles[number].cards[-1].name,
    )
    keys = Message("Key: {key}", key=piles[number].place + 1)
    return Instruction(text, f"[data-pile='{number}']", keys=keys, covers="abroasta-score")


GUIDE = Guide(_DEAL, {}, "steady", instruct)
