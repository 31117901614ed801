"""President's rule book: a state, and what each event makes of it."""

from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self

from games.rules.cards import Cards, in_rank_order
from games.rules.errors import IllegalMove
from games.rules.events import Deal, Drink, End, Event, Join, Leave, Pass, Play, Refill, Sweep
from games.rules.president.options import Options
from games.rules.president.titles import may_order_drink, titles_in
from games.rules.president.tricks import WEAKEST_FIRST, Trick
from games.rules.president.view import Phase

FEWEST, MOST = 4, 12


@dataclass(frozen=True)
class State:
    options: Options
    seats: int
    order: tuple[int, ...]
    """The chairs, from the leader to the dealer. After a round, this is the hierarchy."""
    rounds: int = 0
    absent_assholes: frozenset[int] = frozenset()
    phase: Phase = Phase.DEAL
    turn: int | None = None
    step: int = 0
    """How many turns this round has had."""
    hands: tuple[Cards, ...] = ()
    trick: Trick = field(default_factory=Trick)
    swept: Cards = ()
    out: tuple[int, ...] = ()

    def apply(self, event: Event) -> Self:
        if self.phase is Phase.OVER:
            raise IllegalMove("The session is over.")
        if isinstance(event, Join):
            return self._join(event.seat)
        if isinstance(event, End):
            return self._end(event)
        if event.seat not in self.order:
            raise IllegalMove("That seat is not in the game.")
        return self._move(event)

    def _move(self, event: Event) -> Self:
        match event:
            case Deal():
                return self._deal(event)
            case Play():
                return self._play(event)
            case Pass(seat):
                self._check_turn(seat)
                return self._go_on(seat, self.trick.after_pass(seat), self.hands, self.out)
            case Sweep(seat):
                return self._sweep(seat)
            case Drink() | Refill():
                self._check_order(event)
                return self
            case Leave(seat):
                return self._leave(seat)
        raise IllegalMove("That is not a move in President.")

    def _deal(self, deal: Deal) -> Self:
        if self.phase is not Phase.DEAL:
            raise IllegalMove("The cards are already dealt.")
        if self.rounds and deal.seat != self.order[-1]:
            raise IllegalMove("Whoever came last deals.")
        each = self.options.cards_each(len(self.order))
        sizes = [each if seat in self.order else 0 for seat in range(self.seats)]
        if [len(hand) for hand in deal.hands] != sizes:
            raise IllegalMove(f"Everyone in the game must be dealt {each} cards.")
        if len(set(chain(*deal.hands))) != sum(sizes):
            raise IllegalMove("A card was dealt twice.")
        order = self._round_from(deal.seat)
        hands = tuple(in_rank_order(hand, WEAKEST_FIRST) for hand in deal.hands)
        fresh = replace(self, order=order, hands=hands, trick=Trick(), swept=(), out=())
        return replace(fresh, phase=Phase.PLAY, turn=order[0], step=1)

    def _check_turn(self, seat: int) -> None:
        if self.phase is Phase.DEAL:
            raise IllegalMove("Wait for the deal.")
        if self.phase is Phase.SWEEP:
            raise IllegalMove("This trick is won. Wait for the sweep.")
        if seat != self.turn:
            raise IllegalMove("It is not your turn.")

    def _play(self, play: Play) -> Self:
        self._check_turn(play.seat)
        hand = self.hands[play.seat]
        kept = tuple(card for card in hand if card not in play.cards)
        if len(kept) + len(play.cards) != len(hand):
            raise IllegalMove("You can only play cards that you hold.")
        trick = self.trick.after_play(play)
        hands = (*self.hands[: play.seat], kept, *self.hands[play.seat + 1 :])
        return self._go_on(play.seat, trick, hands, self.out if kept else (*self.out, play.seat))

    def _go_on(
        self, seat: int, trick: Trick, hands: tuple[Cards, ...], out: tuple[int, ...]
    ) -> Self:
        """After a play or a pass: the round ends, the trick ends, or the next player is up."""
        holders = [other for other in self._round_from(seat) if hands[other]]
        if len(holders) == 1:
            return replace(self, trick=trick, hands=hands, out=out)._finish((*out, *holders))
        won = trick.is_won(holders)
        phase, turn = (Phase.SWEEP, self.order[-1]) if won else (Phase.PLAY, holders[0])
        step = self.step + 1
        return replace(self, trick=trick, hands=hands, out=out, phase=phase, turn=turn, step=step)

    def _sweep(self, seat: int) -> Self:
        if self.phase is not Phase.SWEEP:
            raise IllegalMove("There is no finished trick to sweep.")
        if seat != self.turn:
            raise IllegalMove("The last player in the order sweeps.")
        winner = self.trick.plays[-1].seat
        leader = next(other for other in (winner, *self._round_from(winner)) if self.hands[other])
        swept = (*self.swept, *chain.from_iterable(play.cards for play in self.trick.plays))
        step = self.step + 1
        return replace(self, trick=Trick(), swept=swept, phase=Phase.PLAY, turn=leader, step=step)

    def _finish(self, order: tuple[int, ...]) -> Self:
        done = replace(self, order=order, rounds=self.rounds + 1, step=0)
        if done.rounds == self.options.rounds:
            return replace(done, phase=Phase.OVER, turn=None)
        return replace(done, phase=Phase.DEAL, turn=order[-1])

    def _check_order(self, order: Drink | Refill) -> None:
        if order.target not in self.order:
            raise IllegalMove("That seat is not in the game.")
        if isinstance(order, Drink) and order.target == order.seat:
            return
        if not self.rounds:
            raise IllegalMove("Nobody gives orders until the first round has set the titles.")
        if isinstance(order, Refill):
            if order.seat != self.order[0] or order.target == order.seat:
                raise IllegalMove("Only the President sends for a refill, and someone else goes.")
            return
        titles = titles_in(self.order)
        if not may_order_drink(titles[order.seat], titles[order.target]):
            raise IllegalMove("They outrank you.")

    def _check_between_rounds(self) -> None:
        if self.phase is not Phase.DEAL or not self.rounds:
            raise IllegalMove("People come and go between rounds.")

    def _join(self, seat: int) -> Self:
        self._check_between_rounds()
        if seat in self.order or seat > self.seats:
            raise IllegalMove("A newcomer takes the next new seat, or the one that they left.")
        if len(self.order) == MOST:
            raise IllegalMove(f"President takes at most {MOST} players.")
        *above, last = self.order
        order = (*above, last, seat) if seat in self.absent_assholes else (*above, seat, last)
        joined = replace(self, seats=max(self.seats, seat + 1), order=order, turn=order[-1])
        return replace(joined, absent_assholes=self.absent_assholes - {seat})

    def _leave(self, seat: int) -> Self:
        self._check_between_rounds()
        if len(self.order) == FEWEST:
            raise IllegalMove(f"President needs {FEWEST} players, so someone must join first.")
        order = tuple(other for other in self.order if other != seat)
        absent = self.absent_assholes | ({seat} if seat == self.order[-1] else set())
        return replace(self, order=order, turn=order[-1], absent_assholes=absent)

    def _end(self, end: End) -> Self:
        if end.seat is not None and end.seat >= self.seats:
            raise IllegalMove("That seat is not in the game.")
        return replace(self, phase=Phase.OVER, turn=None)

    def _round_from(self, seat: int) -> tuple[int, ...]:
        """Everyone in playing order, starting after this seat and ending with it."""
        chair = self.order.index(seat) + 1
        return self.order[chair:] + self.order[:chair]
