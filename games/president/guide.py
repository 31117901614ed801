"""A first round of President, with a word at each turn."""

from games.parts.coaching import Guide, Instruction
from games.rules.cards import Cards, parse_cards, rank_of, set_in_words
from games.rules.events import Deal, Play
from games.rules.messages import Message
from games.rules.president.tricks import TWO
from games.rules.president.view import Phase, View

# Whoever follows the guide leads, beats a card, trumps, leads a pair, passes, and is first out.
_HANDS = ("4C 6H 6S JD QH 2S", "3S 5H 7C TD TS KC", "3D 4H 5S 7D 8C 9H", "3H 4D 5C 8S 9D TH")
_DEAL = Deal(3, tuple(parse_cards(hand.split()) for hand in _HANDS))


def instruct(view: View) -> Instruction | None:
    if view.phase is Phase.OVER:
        return _farewell(view)
    if not view.hand:
        out = Message("You are out of cards! Watch the rest, or skip to the result.")
        return Instruction(out, "[data-do=skip]", keys=Message("Key: Space"))
    if not view.my_turn:
        return Instruction(Message("In turn, each player beats the last play or passes."))
    if not view.plays:
        stuck = Message("Nothing of yours beats {top}. Tap Pass.", top=set_in_words(view.trick.top))
        # With nothing to play, the big button is the one that passes.
        return Instruction(stuck, "[data-play]", keys=Message("Key: P"))
    return _answer(view, view.plays[0]) if view.trick.plays else _lead(view)


def _lead(view: View) -> Instruction:
    lowest = tuple(card for card in view.hand if card.rank == view.hand[0].rank)
    plays, cards = [turn for turn in view.turns if isinstance(turn, Play)], set_in_words(lowest)
    if not plays:
        text = Message(
            "Be first to run out of cards. Start low: tap {cards}, then Play.", cards=cards
        )
    elif lowest == view.hand:
        text = Message("You lead, and can go out: tap {cards}, then Play.", cards=cards)
    elif len(lowest) > 1 and plays[-1].seat == view.seat:
        text = Message("You won the trick, so you lead. Play {cards} together.", cards=cards)
    else:
        text = Message("You lead a new trick. Start low: tap {cards}, then Play.", cards=cards)
    return _play(text, lowest, presses=len(lowest))


def _answer(view: View, play: Cards) -> Instruction:
    top, cards = set_in_words(view.trick.top), set_in_words(play)
    if play == view.hand:
        return _play(
            Message("Beat {top} with {cards}, and you are out!", top=top, cards=cards), play
        )
    if rank_of(play) == TWO:
        text = Message(
            "Beat {top} with a 2, which is the highest card and beats anything.", top=top
        )
        return _play(text, play)._replace(covers="president-two")
    text = Message("Beat {top} with a higher rank: tap {cards}, then Play.", top=top, cards=cards)
    return _play(text, play)


def _play(text: Message, cards: Cards, presses: int = 1) -> Instruction:
    """A lead is picked card by card. One press picks as many as an answer needs."""
    keys = Message("Keys: {keys}, then Space", keys=(rank_of(cards),) * presses)
    in_hand = ",".join(f"#hand [data-card='{card}']" for card in cards)
    return Instruction(text, in_hand, "[data-play]", keys, covers="president-play")


def _farewell(view: View) -> Instruction | None:
    if not view.rounds:
        return None
    if view.order[0] == view.seat:
        return Instruction(Message("First out, so you are President! That is the whole game."))
    return Instruction(Message("The first one out is President. That is the whole game."))


GUIDE = Guide(_DEAL, {"hand_size": len(_DEAL.hands[0]), "rounds": 1}, "casual", instruct)
