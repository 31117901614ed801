"""Abroasta's rule book: a state, and what each event makes of it."""

from dataclasses import dataclass, field, replace
from typing import Self

from games.rules.abroasta.options import Options
from games.rules.abroasta.pack import check_hands, starting_aces
from games.rules.abroasta.piles import Middle
from games.rules.abroasta.view import Phase, Score, Slots
from games.rules.cards import RANKS, Card, in_rank_order
from games.rules.errors import FalseStart, IllegalMove, Taken
from games.rules.events import Deal, End, Event, Go, Lay, Ready, Slap

FOUR_OF_CLUBS = Card("4C")
PENALTY = 8


@dataclass(frozen=True)
class State:
    options: Options
    seats: int
    totals: tuple[int, ...]
    rounds: int = 0
    dealer: int | None = None
    """Between rounds, whoever deals next."""
    phase: Phase = Phase.DEAL
    ready: frozenset[int] = frozenset()
    hands: tuple[Slots, ...] = ()
    middle: Middle = field(default_factory=Middle)
    laid: int = 0
    finisher: int | None = None
    scores: tuple[Score, ...] = ()

    def apply(self, event: Event) -> Self:
        if self.phase is Phase.OVER:
            raise IllegalMove("The session is over.")
        if event.seat is not None and event.seat >= self.seats:
            raise IllegalMove("That seat is not in the game.")
        match event:
            case Deal():
                return self._deal(event)
            case Ready(seat):
                return self._ready(seat)
            case Go(seat):
                return self._go(seat)
            case Lay():
                return self._lay(event)
            case Slap():
                return self._slap(event)
            case End():
                return replace(self, phase=Phase.OVER)
        raise IllegalMove("That is not a move in Abroasta.")

    def _deal(self, deal: Deal) -> Self:
        if self.phase is not Phase.DEAL:
            raise IllegalMove("The cards are already dealt.")
        if self.dealer not in (None, deal.seat):
            raise IllegalMove("The deal moves on one seat each round.")
        check_hands(deal.hands, self.seats)
        return type(self)(
            self.options,
            self.seats,
            self.totals,
            self.rounds,
            dealer=deal.seat,
            phase=Phase.READY,
            hands=tuple(in_rank_order(hand, RANKS) for hand in deal.hands),
            middle=Middle(starting_aces(self.seats)),
        )

    def _ready(self, seat: int) -> Self:
        if self.phase is not Phase.READY:
            raise IllegalMove("Say ready after the deal and before the race.")
        if seat == self.dealer:
            raise IllegalMove("The dealer calls go instead.")
        if seat in self.ready:
            raise IllegalMove("You have already said ready.")
        return replace(self, ready=self.ready | {seat})

    def _go(self, seat: int) -> Self:
        if self.phase is not Phase.READY:
            raise IllegalMove("Go is called after the deal and before the race.")
        if seat != self.dealer:
            raise IllegalMove("Only the dealer calls go.")
        if len(self.ready) < self.seats - 1:
            raise IllegalMove("Not everyone is ready yet.")
        return replace(self, phase=Phase.RACE)

    def check_can_lay(self, seat: int, card: Card) -> None:
        # The phase comes first: before go, a refusal must not reveal what the hand holds.
        if self.phase is Phase.SLAP:
            raise IllegalMove("The race is over.")
        if self.phase is not Phase.RACE:
            raise IllegalMove("Wait for go.")
        if card not in self.hands[seat]:
            raise IllegalMove("You can only lay a card that you hold.")

    def _lay(self, lay: Lay) -> Self:
        self.check_can_lay(lay.seat, lay.card)
        middle = self.middle.after_lay(lay.card, lay.pile)
        hands = _without(self.hands, lay.seat, lay.card, lay.slot)
        after = replace(self, hands=hands, middle=middle, laid=self.laid + 1)
        return after if any(hands[lay.seat]) else after._stop_race(lay.seat)

    def _stop_race(self, finisher: int) -> Self:
        """Starting aces still in a hand are laid out, so that there is a pile for everyone."""
        hands, middle = self.hands, self.middle
        for ace in filter(None, self.middle.places):
            holder = next(seat for seat, hand in enumerate(hands) if ace in hand)
            hands, middle = _without(hands, holder, ace), middle.after_lay(ace, None)
        return replace(self, hands=hands, middle=middle, phase=Phase.SLAP, finisher=finisher)

    def _slap(self, slap: Slap) -> Self:
        if self.phase is not Phase.SLAP:
            raise IllegalMove("Slap once someone has laid their last card.")
        done = {pile.slapped_by for pile in self.middle.piles}
        if slap.seat in done:
            raise IllegalMove("You already have a pile.")
        if self.finisher not in done and slap.seat != self.finisher:
            raise FalseStart("Whoever finished slaps first.")
        pile = self.middle.pile(slap.pile)
        if pile.slapped_by is not None:
            raise Taken(pile.slapped_by)
        middle = self.middle.with_pile(slap.pile, pile._replace(slapped_by=slap.seat))
        after = replace(self, middle=middle)
        return after if middle.free_piles else after._finish()

    def _finish(self) -> Self:
        assert self.dealer is not None
        piles = {pile.slapped_by: pile.cards for pile in self.middle.piles}
        scores = []
        for seat, hand in enumerate(self.hands):
            fours = hand.count(FOUR_OF_CLUBS)
            if self.options.four_of_clubs == "hand_or_pile":
                fours += piles[seat].count(FOUR_OF_CLUBS)
            scores.append(Score(len(piles[seat]), PENALTY * fours))
        totals = tuple(old + new.points for old, new in zip(self.totals, scores, strict=True))
        return replace(
            self,
            scores=tuple(scores),
            totals=totals,
            rounds=self.rounds + 1,
            dealer=(self.dealer + 1) % self.seats,
            phase=Phase.OVER if max(totals) >= self.options.limit else Phase.DEAL,
        )

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase is not Phase.OVER or not self.rounds:
            return ()
        lowest = min(self.totals)
        return tuple(seat for seat, total in enumerate(self.totals) if total == lowest)

    @property
    def losers(self) -> tuple[int, ...]:
        losing = max(self.options.limit, min(self.totals) + 1)
        return tuple(seat for seat, total in enumerate(self.totals) if total >= losing)


def _without(
    hands: tuple[Slots, ...], seat: int, card: Card, slot: int | None = None
) -> tuple[Slots, ...]:
    hand = hands[seat]
    if slot is None or not 0 <= slot < len(hand) or hand[slot] != card:
        slot = hand.index(card)
    return (*hands[:seat], (*hand[:slot], None, *hand[slot + 1 :]), *hands[seat + 1 :])
