"""What each of the coach's sentences claims, tried on the real rule book and the real hands.

It shares no code with the reasons, and is keyed by their English: a new sentence needs a check.
"""

from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random

from games.rules.cards import JOKER, Card, rank_in_words, rank_of, set_called
from games.rules.errors import IllegalMove
from games.rules.events import Give, Pass, Play, Sweep
from games.rules.game import Move
from games.rules.president.view import Phase
from games.rules.president.words import each_by_name, play_in_words

PASS = Move("pass")
CHECKS = {}


def claims(*sentences):
    def register(check):
        CHECKS.update(dict.fromkeys(sentences, check))
        return check

    return register


def ranks(cards):
    return Counter(card.rank for card in cards)


class Case:
    """A position, a better move, the move that it is set against, and the sentence's values."""

    def __init__(self, game, seat, better, other, values):
        self.game, self.me, self.better, self.other = game, seat, better, other
        self.values, self.hand, self.chance = values, game.hands[seat], Random(0)
        self.pinned = self._pinned()
        played = Counter(chain(*(turn.cards for turn in game.turns if isinstance(turn, Play))))
        seen = Counter(self.hand) + played + Counter(chain(*self.pinned.values()))
        self.unseen = list((Counter(game.options.pack) - seen).elements())

    def _pinned(self):
        """The cards that this seat handed over, and has not seen again."""
        for swap in self.game.swaps:
            if self.me in (swap.upper, swap.lower):
                partner = swap.upper + swap.lower - self.me
                handed = Counter(swap.returned)
                if self.me == swap.lower:
                    handed = Counter(swap.tribute) - handed
                for turn in self.game.turns:
                    if isinstance(turn, Play) and turn.seat == partner:
                        handed -= Counter(turn.cards)
                return {partner: list(handed.elements())}
        return {}

    def after(self, move, game=None):
        game = game or self.game
        return game.apply(game.event_for(self.me, move, self.chance))

    def kept(self, move):
        return list((Counter(self.hand) - Counter(move.cards)).elements())

    def strength(self, cards, game=None):
        return ((game or self.game).trick.ranks + JOKER).index(rank_of(cards))

    def names_the_other(self):
        return self.values["cards"] == play_in_words(self.other.cards)

    def counts(self, cards):
        return self.values["count"] == len(cards)

    def answerers(self, game):
        """Each rival who is asked in turn if all pass, and then the game with the trick won."""
        asked = []
        while game.phase is Phase.PLAY:
            asked.append(game.turn)
            game = game.apply(Pass(game.turn))
        return asked, game

    def can_answer(self, trick, hand):
        return any(trick.choices(sorted(hand)))

    def strongest_hands(self, game, rival):
        """For every unseen rank, as much of it as the rival has room for, made up with jokers."""
        pinned = self.pinned.get(rival, [])
        room = len(game.hands[rival]) - len(pinned)
        jokers = [card for card in self.unseen if card.rank == JOKER]
        yield game.hands[rival]
        for rank in ranks(self.unseen):
            same = [card for card in self.unseen if card.rank == rank != JOKER]
            yield pinned + (same + jokers)[:room]

    def with_the_lead(self, game):
        """The game at this seat's lead, unless any cards that a rival could hold prevent it."""
        if not game.phase.in_play:
            return None
        asked, won = self.answerers(game)
        for rival in asked:
            if any(self.can_answer(game.trick, hand) for hand in self.strongest_hands(game, rival)):
                return None
        swept = won.apply(Sweep(won.turn))
        return swept if swept.turn == self.me else None

    def is_out(self, game):
        return self.me in game.out and self.me not in game.dropped

    def leads_all(self, game):
        with suppress(IllegalMove):
            return self.is_out(game.apply(Play(self.me, game.hands[self.me])))
        return False

    def could_lead_all(self, game):
        return self.leads_all(self.given_the_lead(game))

    def given_the_lead(self, game):
        return game._open_trick(self.me)

    def runs_out(self, game):
        if (leading := self.with_the_lead(game)) is None:
            return False
        onward = (self.after(move, leading) for move in reversed(leading.legal_moves(self.me)))
        return any(self.is_out(each) or self.runs_out(each) for each in onward)

    def answered(self, move, hands):
        """By how many of these pairs of a rival and a hand."""
        game = self.after(move)
        asked, _ = self.answerers(game)
        return sum(rival in asked and self.can_answer(game.trick, hand) for rival, hand in hands)

    def rivals(self):
        return [seat for seat in self.game.order if seat != self.me and self.game.hands[seat]]

    def beats_anything(self, card):
        trick = self.game.trick
        high_pair = Play(0, (Card(f"{trick.ranks[-2]}S"), Card(f"{trick.ranks[-2]}H")))
        return self.can_answer(trick._replace(plays=(high_pair,)), [card])

    def saved_card(self):
        """The card that the sentence names, if the other move spends it and the better does not."""
        spent = Counter(self.other.cards) - Counter(self.better.cards)
        [card, *_] = (card for card in spent if each_by_name((card,)) == self.values["card"])
        return card


@claims("Nothing of yours can go on {cards}.")
def no_answer(case):
    top = play_in_words(case.game.trick.top)
    return case.game.legal_moves(case.me) == [PASS] and case.values["cards"] == top


@claims("That empties your hand.")
def goes_out(case):
    return case.is_out(case.after(case.better))


@claims("Going out on {cards} drops you to the bottom.")
def drops(case):
    dropped = [case.me in case.after(move).dropped for move in (case.better, case.other)]
    return dropped == [False, True] and case.names_the_other()


@claims("Playing {cards} leaves you only cards that you may not finish on.")
def strands(case):
    def is_stranded(move):
        game = case.given_the_lead(case.after(move))
        last = ((card, game._hands(case.me, (card,))) for card in game.hands[case.me])
        ends = [game._replace(hands=hands).apply(Play(case.me, (card,))) for card, hands in last]
        return all(case.me in end.dropped for end in ends)

    return is_stranded(case.other) and not is_stranded(case.better) and case.names_the_other()


@claims("Nobody can beat that, so you get the lead for your last card.")
def lead_for_last(case):
    leading = case.with_the_lead(case.after(case.better))
    return leading and case.leads_all(leading) and case.counts(case.kept(case.better))


@claims("Nobody can beat that, and you can keep the lead until you are out.")
def runs_out(case):
    return case.runs_out(case.after(case.better))


@claims("Nobody can beat that, so the next lead is yours.")
def wins_lead(case):
    also = case.other.cards and case.with_the_lead(case.after(case.other))
    return case.with_the_lead(case.after(case.better)) and not also


@claims("That clears the trick, so the next lead is yours.")
def clears(case):
    return case.after(case.better).trick.cleared_by and wins_lead(case)


def share_made_stronger(case, move, sign):
    after, kept = case.after(move), case.kept(move)
    changes = [case.strength([card], after) - case.strength([card]) for card in kept]
    return sum(change * sign > 0 for change in changes) / len(kept)


@claims("That starts a revolution, which makes most of your cards stronger.")
def good_revolution(case):
    return share_made_stronger(case, case.better, 1) > 0.5


@claims("Playing {cards} starts a revolution, which makes most of your cards weaker.")
def bad_revolution(case):
    return share_made_stronger(case, case.other, -1) > 0.5 and case.names_the_other()


@claims("One wins the trick as surely as {cards}.")
def one_is_enough(case):
    won = case.after(case.better).phase is Phase.SWEEP
    alike = rank_of(case.better.cards) == rank_of(case.other.cards)
    fewer = len(case.better.cards) == 1 < len(case.other.cards)
    return won and alike and fewer and case.names_the_other()


@claims("Keep {card}: it wins you the lead for your last card.")
def keep_for_last(case):
    """Played out several times, with rivals who do anything, as far as the seat's next turn."""
    card = case.saved_card()
    for _ in range(8):
        game = case.after(case.better)
        while game.phase.in_play and (game.turn != case.me or game.phase is Phase.SWEEP):
            move = max(
                case.chance.choices(game.legal_moves(game.turn), k=3), key=lambda m: len(m.cards)
            )
            game = game.apply(game.event_for(game.turn, move, case.chance))
        if game.phase.in_play:
            leading = case.with_the_lead(game.apply(Play(case.me, (card,))))
            if not (leading and case.leads_all(leading) and case.counts(leading.hands[case.me])):
                return False
    return True


@claims("Keep {card}: it can win you the lead later in the round.")
def keep_trump(case):
    return case.beats_anything(case.saved_card()) and len(case.kept(case.better)) > 1


@claims("You have the lead already. Keep {card} to win it back.")
def keep_trump_on_lead(case):
    return PASS not in case.game.legal_moves(case.me) and keep_trump(case)


def leaves_some(case, move):
    return bool(move.cards) and rank_of(move.cards) in ranks(case.kept(move))


def splits(case):
    whole = not leaves_some(case, case.better) or case.beats_anything(min(case.better.cards))
    return leaves_some(case, case.other) and whole and case.names_the_other()


@claims("Playing {cards} splits your only pair.")
def splits_only_pair(case):
    return splits(case) and len(case.hand) == len(ranks(case.hand)) + 1


@claims("Playing {cards} splits your {set}.")
def splits_a_set(case):
    rank = rank_of(case.other.cards)
    return splits(case) and case.values["set"] == set_called(rank, ranks(case.hand)[rank])


@claims("That matches the last play, so someone misses a turn.")
def skips(case):
    matches = rank_of(case.better.cards) == rank_of(case.game.trick.top)
    return matches and case.after(case.better).trick.skipped in case.rivals()


@claims("Someone is down to one card, and is less likely to beat that than {cards}.")
def blocks(case):
    def is_blocked(rival):
        hands = [(rival, [card]) for card in case.pinned.get(rival) or case.unseen]
        return case.answered(case.better, hands) < case.answered(case.other, hands)

    nearly_out = (rival for rival in case.rivals() if len(case.game.hands[rival]) == 1)
    return any(map(is_blocked, nearly_out)) and case.names_the_other()


@claims("That is harder to beat than {cards}.")
def harder(case):
    hands = []
    for rival in case.rivals() * (90 // len(case.rivals())):
        pinned = case.pinned.get(rival, [])
        drawn = case.chance.sample(case.unseen, len(case.game.hands[rival]) - len(pinned))
        hands.append((rival, pinned + drawn))
    fewer = case.answered(case.better, hands) < case.answered(case.other, hands)
    return fewer and case.names_the_other()


@claims("That is harder to beat than {cards}, and if it wins you can lead all that is left.")
def harder_and_out(case):
    return harder(case) and case.could_lead_all(case.after(case.better))


@claims("The lead is your best chance to shed your weakest card.")
def weakest_lead(case):
    lowest = min(case.strength([card]) for card in case.hand)
    weakest = [card for card in case.hand if case.strength([card]) == lowest]
    leads = PASS not in case.game.legal_moves(case.me)
    return leads and sorted(weakest) == sorted(case.better.cards) and case.counts(weakest)


@claims("That sheds a weaker rank, and saves {cards} for later.")
def weaker(case):
    saved = not Counter(case.other.cards) - Counter(case.kept(case.better))
    is_weaker = case.strength(case.better.cards) < case.strength(case.other.cards)
    return saved and is_weaker and case.names_the_other()


def may_lose(case):
    after = case.after(case.other)
    return after.hands[case.me] and not case.with_the_lead(after) and case.names_the_other()


@claims("Playing {cards} may not win the trick, and leaves you nothing better than {best}.")
def best_card(case):
    after = case.after(case.other)
    best = max(after.hands[case.me], key=lambda card: case.strength([card], after))
    was_best = case.strength([best]) < case.strength(case.other.cards)
    return may_lose(case) and was_best and case.values["best"] == rank_in_words(best.rank)


@claims("Playing {cards} may not win the trick, and most of what it leaves you is weaker.")
def may_be_wasted(case):
    after, kept = case.after(case.other), case.kept(case.other)
    spent = case.strength(case.other.cards, after)
    return may_lose(case) and 2 * sum(case.strength([c], after) < spent for c in kept) > len(kept)


@claims("That leaves you one play from going out.")
def one_play_left(case):
    return case.could_lead_all(case.after(case.better))


@claims("That sheds a card without splitting a set or spending your best.")
def spare(case):
    best = max(case.hand, key=lambda card: case.strength([card]))
    keeps_best = best.rank not in ranks(case.better.cards)
    return keeps_best and not leaves_some(case, case.better) and case.counts(case.better.cards)


@claims("You are the last who can answer, so a pass gives this trick away.")
def last_to_answer(case):
    return case.after(PASS).phase is Phase.SWEEP


@claims("A pass locks you out of this trick.")
def locked_out(case):
    return case.me in case.after(PASS).trick.locked_out


@claims("That breaks into no set, and keeps your {set} together.")
def gift_keeps_set(case):
    held, kept = (
        ranks(case.hand),
        ranks(case.game.apply(Give(case.me, case.better.cards)).hands[case.me]),
    )
    spoilt = [set_called(rank, kept[rank]) for rank in ranks(case.other.cards) if kept[rank] > 1]
    return all(held[card.rank] == 1 for card in case.better.cards) and case.values["set"] in spoilt


@claims("You hold no weaker card.")
def weakest_gift(case):
    given = max(case.strength([card]) for card in case.better.cards)
    lowest = all(case.strength([card]) >= given for card in case.kept(case.better))
    return lowest and case.counts(case.better.cards)
