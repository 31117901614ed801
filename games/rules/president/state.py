"""President's rule book: a state, and what each event makes of it."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Self

from games.rules.cards import Cards, in_rank_order
from games.rules.errors import IllegalMove
from games.rules.events import Deal, Drink, End, Event, Give, Join, Leave, Pass, Play, Refill, Sweep
from games.rules.messages import Message
from games.rules.president.exchange import Swap
from games.rules.president.options import Options
from games.rules.president.titles import may_order_drink, titles_in
from games.rules.president.tricks import WEAKEST_FIRST, Trick
from games.rules.president.view import Phase

FEWEST, MOST = 4, 12
NOT_YET = {
    Phase.DEAL: Message("Wait for the deal."),
    Phase.EXCHANGE: Message("Wait until the cards have been exchanged."),
    Phase.SWEEP: Message("This trick is won. Wait for the sweep."),
}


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
    dropped: tuple[int, ...] = ()
    """Those of ``out`` whom a house rule has sent to the bottom."""
    swaps: tuple[Swap, ...] = ()
    turns: tuple[Play | Pass | Sweep, ...] = ()
    """All that the table has seen this round."""

    def apply(self, event: Event) -> Self:
        if self.phase is Phase.OVER:
            raise IllegalMove("The session is over.")
        if isinstance(event, Join):
            return self._join(event)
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
            case Pass():
                return self._pass(event)
            case Give():
                return self._give(event)
            case Sweep():
                return self._sweep(event)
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
        order = self._round_from(deal.seat)
        due = dict(zip(order, self.options.hand_sizes(len(order)), strict=True))
        sizes = [due.get(seat, 0) for seat in range(self.seats)]
        if [len(hand) for hand in deal.hands] != sizes:
            raise IllegalMove("The seats must be dealt {sizes} cards.", sizes=tuple(sizes))
        if len(set(chain(*deal.hands))) != sum(sizes):
            raise IllegalMove("A card was dealt twice.")
        hands = tuple(in_rank_order(hand, WEAKEST_FIRST) for hand in deal.hands)
        fresh = type(self)(self.options, self.seats, order, self.rounds, self.absent_assholes)
        return fresh._replace(hands=hands)._take_tribute()._open_round()

    def _take_tribute(self) -> Self:
        state = self
        for rule in self.options.house_rules if self.rounds else ():
            for owed in rule.swaps(self.order):
                swap, hands = owed.take_tribute(state.hands)
                state = state._replace(hands=hands, swaps=(*state.swaps, swap))
        return state

    def _give(self, give: Give) -> Self:
        owed = next((swap for swap in self.swaps if swap.upper == give.seat), None)
        if owed is None or owed.settled:
            raise IllegalMove("You have no cards to give back.")
        settled, hands = owed.give_back(give.cards, self.hands)
        swaps = tuple(settled if swap is owed else swap for swap in self.swaps)
        return self._replace(hands=hands, swaps=swaps)._open_round()

    def _open_round(self) -> Self:
        if not all(swap.settled for swap in self.swaps):
            return self._replace(phase=Phase.EXCHANGE, step=1)
        return self._open_trick(self.order[0])

    def _open_trick(self, leader: int) -> Self:
        trick = Trick(ranks=self.trick.ranks)
        for rule in self.options.house_rules:
            trick = rule.before_trick(trick)
        return self._replace(trick=trick, phase=Phase.PLAY, turn=leader, step=self.step + 1)

    def _check_turn(self, seat: int) -> None:
        if self.phase is not Phase.PLAY:
            raise IllegalMove(NOT_YET[self.phase])
        if seat != self.turn:
            raise IllegalMove("It is not your turn.")

    def _play(self, play: Play) -> Self:
        self._check_turn(play.seat)
        hand = self.hands[play.seat]
        kept = tuple(card for card in hand if card not in play.cards)
        if len(kept) + len(play.cards) != len(hand):
            raise IllegalMove("You can only play cards that you hold.")
        trick = self.trick.after_play(play)
        for rule in self.options.house_rules:
            trick = rule.after_play(trick, self._holders_after(play.seat))
        hands = (*self.hands[: play.seat], kept, *self.hands[play.seat + 1 :])
        if trick.ranks != self.trick.ranks:
            hands = tuple(in_rank_order(hand, trick.ranks) for hand in hands)
        played = self._replace(trick=trick, hands=hands)
        return (played if kept else played._go_out(play.seat))._go_on(play)

    def _go_out(self, seat: int) -> Self:
        if any(rule.drops(self.trick) for rule in self.options.house_rules):
            return self._replace(out=(*self.out, seat), dropped=(*self.dropped, seat))
        return self._replace(out=(*self.out, seat))

    def _pass(self, turn: Pass) -> Self:
        self._check_turn(turn.seat)
        trick = self.trick.after_pass(turn.seat)
        for rule in self.options.house_rules:
            trick = rule.after_pass(trick)
        return self._replace(trick=trick)._go_on(turn)

    def _go_on(self, last: Play | Pass) -> Self:
        """After a play or a pass: the round ends, the trick ends, or the next player is up."""
        holders, turns = self._holders_after(last.seat), (*self.turns, last)
        if len(holders) == 1:
            clean = [seat for seat in self.out if seat not in self.dropped]
            return self._replace(turns=turns)._finish((*clean, *holders, *reversed(self.dropped)))
        waiting = self.trick.still_to_answer(holders)
        phase, turn = (Phase.PLAY, waiting[0]) if waiting else (Phase.SWEEP, self.order[-1])
        return self._replace(turns=turns, phase=phase, turn=turn, step=self.step + 1)

    def _sweep(self, sweep: Sweep) -> Self:
        if self.phase is not Phase.SWEEP:
            raise IllegalMove("There is no finished trick to sweep.")
        if sweep.seat != self.turn:
            raise IllegalMove("The last player in the order sweeps.")
        winner = self.trick.plays[-1].seat
        leader = winner if self.hands[winner] else self._holders_after(winner)[0]
        swept = (*self.swept, *chain.from_iterable(play.cards for play in self.trick.plays))
        return self._replace(swept=swept, turns=(*self.turns, sweep))._open_trick(leader)

    def _finish(self, order: tuple[int, ...]) -> Self:
        done = self._replace(order=order, rounds=self.rounds + 1, step=0)
        if done.rounds == self.options.rounds:
            return done._replace(phase=Phase.OVER, turn=None)
        return done._replace(phase=Phase.DEAL, turn=order[-1])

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

    def _join(self, join: Join) -> Self:
        self._check_between_rounds()
        if join.seat in self.order or join.seat > self.seats:
            raise IllegalMove("A newcomer takes the next new seat, or the one that they left.")
        if join.replaces == self.order[-1]:
            return self._without(self.order[-1])._with_newcomers_moved_up()._with(join.seat)
        if join.replaces is not None:
            return self._without(join.replaces)._with(join.seat)
        if len(self.order) == MOST:
            raise IllegalMove(
                Message.plural(
                    "President takes at most {count} player.",
                    "President takes at most {count} players.",
                    MOST,
                )
            )
        return self._with(join.seat)

    def _leave(self, seat: int) -> Self:
        self._check_between_rounds()
        if len(self.order) == FEWEST:
            raise IllegalMove(
                Message.plural(
                    "President needs {count} player, so someone must join first.",
                    "President needs {count} players, so someone must join first.",
                    FEWEST,
                )
            )
        return self._without(seat)

    def _with(self, seat: int) -> Self:
        *above, last = self.order
        order = (*above, last, seat) if seat in self.absent_assholes else (*above, seat, last)
        joined = self._replace(seats=max(self.seats, seat + 1), order=order, turn=order[-1])
        return joined._replace(absent_assholes=self.absent_assholes - {seat})

    def _without(self, seat: int) -> Self:
        if seat not in self.order:
            raise IllegalMove("That seat is not in the game.")
        order = tuple(other for other in self.order if other != seat)
        absent = self.absent_assholes | ({seat} if seat == self.order[-1] else set())
        return self._replace(order=order, turn=order[-1], absent_assholes=absent)

    def _with_newcomers_moved_up(self) -> Self:
        """The lowest who played the round takes the last chair, unless they have the first."""
        played = {*self.out, *(seat for seat, hand in enumerate(self.hands) if hand)}
        last = next((seat for seat in self.order[:0:-1] if seat in played), self.order[-1])
        return self._replace(order=(*(seat for seat in self.order if seat != last), last))

    def _end(self, end: End) -> Self:
        if end.seat is not None and end.seat >= self.seats:
            raise IllegalMove("That seat is not in the game.")
        return self._replace(phase=Phase.OVER, turn=None)

    def _replace(self, **changes: Any) -> Self:
        """Every move needs two copies, and ``dataclasses.replace`` takes several times as long."""
        state = object.__new__(type(self))
        vars(state).update(vars(self), **changes)
        return state

    def _holders_after(self, seat: int) -> list[int]:
        return [other for other in self._round_from(seat) if self.hands[other]]

    def _round_from(self, seat: int) -> tuple[int, ...]:
        """Everyone in playing order, starting after this seat and ending with it."""
        chair = self.order.index(seat) + 1
        return self.order[chair:] + self.order[:chair]
