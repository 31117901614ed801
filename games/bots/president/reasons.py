"""One plain reason for a move, from what its seat could know.

A reason follows a sentence that names the better move, and so calls that move "that". Each one
tells the better move from another: the one that was made or, in a hint, the one that tempts.
"""

from collections.abc import Callable
from enum import Enum, auto
from statistics import fmean

from games.bots.president import by_habit, must_decide
from games.bots.president.habits import Casual
from games.bots.president.prospects import Outlook, Prospect, by_rank
from games.bots.reason import Reason
from games.rules.cards import JOKER, Cards, rank_in_words, set_called, without
from games.rules.game import Move
from games.rules.messages import Message
from games.rules.president.house_rules.tricks import FOUR
from games.rules.president.view import View
from games.rules.president.words import each_by_name, play_in_words

CLEARLY_SAFER = 0.1
"""By how much the chance of being beaten must fall, for that to be the point of a move."""
MIDDLE = 6
"""The strength of the 9, which a revolution leaves where it is."""


class Point(Enum):
    NO_ANSWER = auto()
    GOES_OUT = auto()
    DROPS = auto()
    STRANDS = auto()
    LEAD_FOR_LAST = auto()
    RUNS_OUT = auto()
    GOOD_REVOLUTION = auto()
    BAD_REVOLUTION = auto()
    ONE_IS_ENOUGH = auto()
    KEEP_FOR_LAST = auto()
    KEEP_TRUMP = auto()
    WINS_LEAD = auto()
    SPLITS = auto()
    SKIPS = auto()
    LAST_CARD = auto()
    WEAKEST_LEAD = auto()
    WEAKER = auto()
    BEST_CARD = auto()
    MAY_BE_WASTED = auto()
    HARDER = auto()
    ONE_PLAY_LEFT = auto()
    SPARE = auto()
    LAST_CHANCE = auto()
    GIFT_KEEPS_SET = auto()
    WEAKEST_GIFT = auto()


def reason_for(view: View, better: Move, made: Move | None = None) -> Reason | None:
    """Without a move that was made, this is a hint's reason."""
    if not must_decide(view):
        return None
    if better.type == "give":
        return _for_gift(view, better.cards, (made or by_habit(Casual, view)).cards)
    if not view.plays:
        words = Message("Nothing of yours can go on {cards}.", cards=play_in_words(view.trick.top))
        return Reason(Point.NO_ANSWER, words)
    outlook = Outlook(view)
    if (chosen := Prospect(outlook, better)).drops:
        return None
    others = [Prospect(outlook, move) for move in ([made] if made else tempting(view, better))]
    reasons = (look(view, chosen, other) for other in others for look in WEIGHTIEST_FIRST)
    return next(filter(None, reasons), None)


def tempting(view: View, better: Move) -> list[Move]:
    """The lowest cards that will do, and then playing nothing."""
    moves = by_habit(Casual, view), Move("pass")
    return [move for move in moves if by_rank(move.cards) != by_rank(better.cards)]


def _going_out(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if not better.kept:
        return Reason(Point.GOES_OUT, Message("That empties your hand."))
    if other.drops:
        cards = play_in_words(other.cards)
        words = Message("Going out on {cards} drops you to the bottom.", cards=cards)
        return Reason(Point.DROPS, words)
    if other.cards and other.strands and not better.strands:
        words = Message(
            "Playing {cards} leaves you only cards that you may not finish on.",
            cards=play_in_words(other.cards),
        )
        return Reason(Point.STRANDS, words)
    return None


def _sure_way_out(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if not better.runs_out or other.runs_out:
        return None
    if better.leaves_one_play:
        words = Message.plural(
            "Nobody can beat that, so you get the lead for your last card.",
            "Nobody can beat that, so you get the lead for your last cards.",
            len(better.kept),
        )
        return Reason(Point.LEAD_FOR_LAST, words)
    words = Message("Nobody can beat that, and you can keep the lead until you are out.")
    return Reason(Point.RUNS_OUT, words)


def _revolution(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if better.revolts == other.revolts:
        return None
    revolt = better if better.revolts else other
    strengths = [revolt.strength_of(card.rank) for card in revolt.kept if card.rank != JOKER]
    half = len(revolt.kept) / 2
    if revolt is better and sum(each < MIDDLE for each in strengths) > half:
        words = Message("That starts a revolution, which makes most of your cards stronger.")
        return Reason(Point.GOOD_REVOLUTION, words)
    if revolt is other and sum(each > MIDDLE for each in strengths) > half:
        words = Message(
            "Playing {cards} starts a revolution, which makes most of your cards weaker.",
            cards=play_in_words(other.cards),
        )
        return Reason(Point.BAD_REVOLUTION, words)
    return None


def _saving_a_trump(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if len(other.trumps) <= len(better.trumps) or better.revolts or not other.kept:
        return None
    if better.rank == other.rank and len(better.cards) == 1 and better.trumps:
        words = Message(
            "One wins the trick as surely as {cards}.", cards=play_in_words(other.cards)
        )
        return Reason(Point.ONE_IS_ENOUGH, words)
    saved = without(other.trumps, better.cards)[-1:]
    card, rest = each_by_name(saved), without(better.kept, saved)
    if not rest or other.runs_out:
        return None
    outlook = better.outlook
    if outlook.is_last_play(rest, view.trick.ranks) and not _rival_may_revolt(outlook):
        words = Message.plural(
            "Keep {card}: it wins you the lead for your last card.",
            "Keep {card}: it wins you the lead for your last cards.",
            len(rest),
            card=card,
        )
        return Reason(Point.KEEP_FOR_LAST, words)
    if view.trick.plays:
        words = Message("Keep {card}: it can win you the lead later in the round.", card=card)
    else:
        words = Message("You have the lead already. Keep {card} to win it back.", card=card)
    return Reason(Point.KEEP_TRUMP, words)


def _rival_may_revolt(outlook: Outlook) -> bool:
    view = outlook.view
    return view.options.revolution and any(view.counts[seat] >= FOUR for seat in outlook.rivals)


def _winning_the_lead(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if not better.wins_lead or other.wins_lead:
        return None
    if better.trick.cleared:
        return Reason(Point.WINS_LEAD, Message("That clears the trick, so the next lead is yours."))
    return Reason(Point.WINS_LEAD, Message("Nobody can beat that, so the next lead is yours."))


def _splitting(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if not other.splits or better.splits:
        return None
    held, cards = by_rank(view.hand), play_in_words(other.cards)
    if [count for count in held.values() if count > 1] == [2]:
        return Reason(Point.SPLITS, Message("Playing {cards} splits your only pair.", cards=cards))
    whole = set_called(other.rank, held[other.rank])
    words = Message("Playing {cards} splits your {set}.", cards=cards, set=whole)
    return Reason(Point.SPLITS, words)


def _skipping(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if not better.cards or better.trick.skipped is None:
        return None
    if other.cards and other.trick.skipped is not None:
        return None
    return Reason(Point.SKIPS, Message("That matches the last play, so someone misses a turn."))


def _blocking(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if not (better.cards and other.cards):
        return None
    nearly_out = [seat for seat in better.risks if view.counts[seat] == 1]
    if not any(other.risks[seat] - better.risks[seat] >= CLEARLY_SAFER for seat in nearly_out):
        return None
    words = Message(
        "Someone is down to one card, and is less likely to beat that than {cards}.",
        cards=play_in_words(other.cards),
    )
    return Reason(Point.LAST_CARD, words)


def _shedding_the_weak(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if not better.cards or better.trumps or better.revolts:
        return None
    is_weakest = all(better.strength_of(card.rank) > better.strength for card in better.kept)
    if not view.trick.plays and is_weakest and better.rank != other.rank:
        words = Message.plural(
            "The lead is your best chance to shed your weakest card.",
            "The lead is your best chance to shed your weakest cards.",
            len(better.cards),
        )
        return Reason(Point.WEAKEST_LEAD, words)
    if better.strength < other.strength:
        words = Message(
            "That sheds a weaker rank, and saves {cards} for later.",
            cards=play_in_words(other.cards),
        )
        return Reason(Point.WEAKER, words)
    return None


def _holding_back(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if better.cards or not other.kept or other.revolts or other.wins_lead:
        return None
    cards = play_in_words(other.cards)
    best = max(by_rank(other.kept), key=other.strength_of)
    if other.strength_of(best) < other.strength:
        words = Message(
            "Playing {cards} may not win the trick, and leaves you nothing better than {best}.",
            cards=cards,
            best=rank_in_words(best),
        )
        return Reason(Point.BEST_CARD, words)
    strengths = [other.strength_of(card.rank) for card in other.kept]
    if sum(each < other.strength for each in strengths) > len(strengths) / 2:
        words = Message(
            "Playing {cards} may not win the trick, and most of what it leaves you is weaker.",
            cards=cards,
        )
        return Reason(Point.MAY_BE_WASTED, words)
    return None


def _harder_to_beat(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if not (better.cards and other.cards):
        return None
    if fmean(other.risks.values()) - fmean(better.risks.values()) < CLEARLY_SAFER:
        return None
    cards = play_in_words(other.cards)
    if better.leaves_one_play:
        words = Message(
            "That is harder to beat than {cards}, and if it wins you can lead all that is left.",
            cards=cards,
        )
        return Reason(Point.HARDER, words)
    return Reason(Point.HARDER, Message("That is harder to beat than {cards}.", cards=cards))


def _playing_at_all(view: View, better: Prospect, other: Prospect) -> Reason | None:
    if other.cards or not better.cards:
        return None
    if better.leaves_one_play and not other.leaves_one_play:
        return Reason(Point.ONE_PLAY_LEFT, Message("That leaves you one play from going out."))
    # With the lead there is no passing, and the rest would be as true of any other low card.
    if not view.trick.plays:
        return None
    is_spare = any(better.strength_of(card.rank) > better.strength for card in better.kept)
    if is_spare and not (better.splits or better.trumps or better.revolts):
        words = Message.plural(
            "That sheds a card without splitting a set or spending your best.",
            "That sheds cards without splitting a set or spending your best.",
            len(better.cards),
        )
        return Reason(Point.SPARE, words)
    if not view.trick.still_to_answer(better.outlook.rivals):
        words = Message("You are the last who can answer, so a pass gives this trick away.")
        return Reason(Point.LAST_CHANCE, words)
    if view.options.pass_locks_out:
        return Reason(Point.LAST_CHANCE, Message("A pass locks you out of this trick."))
    return None


WEIGHTIEST_FIRST: tuple[Callable[[View, Prospect, Prospect], Reason | None], ...] = (
    _going_out,
    _sure_way_out,
    _revolution,
    _saving_a_trump,
    _winning_the_lead,
    _splitting,
    _skipping,
    _blocking,
    _shedding_the_weak,
    _holding_back,
    _harder_to_beat,
    _playing_at_all,
)


def _for_gift(view: View, better: Cards, other: Cards) -> Reason | None:
    held, given = by_rank(view.hand), by_rank(better)
    spoilt = [rank for rank in by_rank(other) if held[rank] > 1 and rank not in given]
    if spoilt and all(held[rank] == 1 for rank in given):
        whole = set_called(spoilt[0], held[spoilt[0]])
        words = Message("That breaks into no set, and keeps your {set} together.", set=whole)
        return Reason(Point.GIFT_KEEPS_SET, words)
    if given == by_rank(view.hand[: len(better)]):
        words = Message.plural("You hold no weaker card.", "You hold no weaker cards.", len(better))
        return Reason(Point.WEAKEST_GIFT, words)
    return None
