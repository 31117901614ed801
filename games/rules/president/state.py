"""President's rule book: a state, and what each event makes of it."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Self

from games.rules.cards import Cards, in_rank_order, without
from games.rules.errors import IllegalMove
from games.rules.events import (
    Deal,
    Decree,
    Drink,
    End,
    Event,
    Give,
    Join,
    Leave,
    Pass,
    Play,
    Refill,
    Repeal,
    Sweep,
    Toast,
)
from games.rules.messages import Message
from games.rules.president.dealing import check_deal
from games.rules.president.exchange import Swap
from games.rules.president.options import SEATS, Options, too_many
from games.rules.president.orders import check_order, still_due
from games.rules.president.own_rules import Reign
from games.rules.president.tricks import WEAKEST_FIRST, Trick
from games.rules.president.view import Phase, first_out

FEWEST, MOST = 4, max(SEATS.values())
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
    """The chairs, from the first to the dealer's. After a round, this is the hierarchy."""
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
    fallen: int | None = None
    """Who had to give up their cards this round. They are among ``dropped``."""
    discarded: Cards = ()
    """Those cards, which nobody else has seen."""
    called_for: tuple[Toast, ...] = ()
    """By house rules, after the last turn."""
    reign: Reign = field(default_factory=Reign)
    """Followed only where the group has written rules."""

    @property
    def titled(self) -> bool:
        return self.options.has_titles(self.rounds)

    def apply(self, event: Event) -> Self:
        if self.phase is Phase.OVER:
            raise IllegalMove("The session is over.")
        if isinstance(event, Join):
            return self._join(event)
        if isinstance(event, End):
            return self._end(event)
        if isinstance(event, Repeal):
            return self._replace(reign=self.reign.without(event))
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
                check_order(event, self.order, self.titled)
                return self
            case Toast():
                return self._replace(called_for=still_due(self.called_for, event))
            case Decree():
                return self._replace(reign=self.reign.with_decree(event))
            case Leave(seat):
                return self._leave(seat)
        raise IllegalMove("That is not a move in President.")

    def _deal(self, deal: Deal) -> Self:
        if self.phase is not Phase.DEAL:
            raise IllegalMove("The cards are already dealt.")
        if self.rounds and deal.seat != self.order[-1]:
            raise IllegalMove("Whoever came last deals.")
        order = self._chairs(deal.seat)
        check_deal(deal, self.options, order, self.seats)
        hands = tuple(in_rank_order(hand, WEAKEST_FIRST) for hand in deal.hands)
        fresh = type(self)(self.options, self.seats, order, self.rounds, self.absent_assholes)
        return fresh._replace(hands=hands, reign=self.reign)._take_tribute()._open_round()

    def _chairs(self, dealer: int) -> tuple[int, ...]:
        """For the next round. In duplicate the lead moves on by one seat, whoever won."""
        if not self.options.duplicate:
            return self._round_from(dealer)
        seats, first = sorted(self.order), self.rounds % len(self.order)
        return (*seats[first:], *seats[:first])

    def _take_tribute(self) -> Self:
        state, rules = self, self.options.house_rules if self.titled else ()
        for owed in chain.from_iterable(rule.swaps(self.order) for rule in rules):
            swap, hands = owed.take_tribute(state.hands)
            for rule in rules:
                swap = rule.before_swap(swap)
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
        leader = self.order[0]
        for rule in self.options.house_rules:
            leader = rule.first_leader(leader, self.order, self.hands)
        return self._open_trick(leader)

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
        kept = without(hand, play.cards)
        if len(kept) + len(play.cards) != len(hand):
            raise IllegalMove("You can only play cards that you hold.")
        state = self._replace(trick=self.trick.after_play(play), hands=self._hands(play.seat, kept))
        if not kept:
            state = state._go_out(play.seat)
        return (state._after_play(play.seat) if self.options.house_rules else state)._go_on(play)

    def _after_play(self, seat: int) -> Self:
        """It follows any going out, so that no skip is spent on a President who has fallen."""
        trick, hands, holders = self.trick, self.hands, self._holders_after(seat)
        for rule in self.options.house_rules:
            trick = rule.after_play(trick, holders)
        if trick.ranks != self.trick.ranks:
            hands = tuple(in_rank_order(hand, trick.ranks) for hand in hands)
        return self._replace(trick=trick, hands=hands)

    def _go_out(self, seat: int) -> Self:
        state, rules = self._replace(out=(*self.out, seat)), self.options.house_rules
        if any(rule.drops(self.trick) for rule in rules):
            return state._replace(dropped=(*self.dropped, seat))
        is_first_out = first_out(self.out, self.dropped) is None
        for rule in rules if is_first_out and self.titled else ():
            if (fallen := rule.topples(self.order)) is not None and self.hands[fallen]:
                return state._fall(fallen)
        return state

    def _fall(self, seat: int) -> Self:
        fell = self._replace(fallen=seat, discarded=self.hands[seat], hands=self._hands(seat, ()))
        return fell._replace(out=(*self.out, seat), dropped=(*self.dropped, seat))

    def _pass(self, turn: Pass) -> Self:
        self._check_turn(turn.seat)
        trick = self.trick.after_pass(turn.seat)
        for rule in self.options.house_rules:
            trick = rule.after_pass(trick)
        return self._replace(trick=trick)._go_on(turn)

    def _go_on(self, last: Play | Pass) -> Self:
        """After a play or a pass: the round ends, the trick ends, or the next player is up."""
        holders, turns = self._holders_after(last.seat), (*self.turns, last)
        if len(holders) <= 1:
            # Nobody misses a turn by the play that ends the round.
            toasts = self._toasts_after(last, self.trick._replace(skipped=None))
            clean = [seat for seat in self.out if seat not in self.dropped]
            order = (*clean, *holders, *reversed(self.dropped))
            return self._replace(turns=turns, called_for=toasts)._finish(order)
        toasts = self._toasts_after(last, self.trick) if self.options.house_rules else ()
        waiting = self.trick.still_to_answer(holders)
        phase, turn = (Phase.PLAY, waiting[0]) if waiting else (Phase.SWEEP, self.order[-1])
        return self._replace(
            turns=turns, called_for=toasts, phase=phase, turn=turn, step=self.step + 1
        )

    def _toasts_after(self, last: Play | Pass, trick: Trick) -> tuple[Toast, ...]:
        toasts = (rule.toast(last, trick, self.order) for rule in self.options.house_rules)
        return tuple(filter(None, toasts))

    def _sweep(self, sweep: Sweep) -> Self:
        if self.phase is not Phase.SWEEP:
            raise IllegalMove("There is no finished trick to sweep.")
        if sweep.seat != self.turn:
            raise IllegalMove("The last player in the order sweeps.")
        winner = self.trick.plays[-1].seat
        leader = winner if self.hands[winner] else self._holders_after(winner)[0]
        swept = (*self.swept, *chain.from_iterable(play.cards for play in self.trick.plays))
        cleared = self._replace(swept=swept, turns=(*self.turns, sweep), called_for=())
        return cleared._open_trick(leader)

    def _finish(self, order: tuple[int, ...]) -> Self:
        reign = self.reign.after_round(order[0]) if self.options.own_rules else self.reign
        done = self._replace(order=order, rounds=self.rounds + 1, step=0, reign=reign)
        if done.rounds == self.options.rounds:
            return done._replace(phase=Phase.OVER, turn=None, called_for=())
        return done._replace(phase=Phase.DEAL, turn=order[-1])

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
        if len(self.order) == SEATS[self.options.decks]:
            raise IllegalMove(too_many(self.options.decks))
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
        reign = self.reign.after_leaving(seat)
        return self._replace(order=order, turn=order[-1], absent_assholes=absent, reign=reign)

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

    def _hands(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    def _holders_after(self, seat: int) -> list[int]:
        return [other for other in self._round_from(seat) if self.hands[other]]

    def _round_from(self, seat: int) -> tuple[int, ...]:
        """Everyone in playing order, starting after this seat and ending with it."""
        chair = self.order.index(seat) + 1
        return self.order[chair:] + self.order[:chair]
