"""President, as tables, bots and records use it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Self

from games.rules.cards import JOKER, Cards
from games.rules.errors import IllegalMove, Malformed
from games.rules.events import Deal, Decree, Drink, Event, Give, Pass, Play, Refill, Sweep, Toast
from games.rules.fields import Json
from games.rules.game import Clock, Finish, Game, Move, Wait
from games.rules.messages import Message, sentences
from games.rules.president.dealing import shuffle
from games.rules.president.options import SEATS, USUAL_ROUNDS, Options, decks_for
from games.rules.president.own_rules import Reign
from games.rules.president.state import FEWEST, MOST, State
from games.rules.president.titles import title_for
from games.rules.president.view import Phase, View
from games.rules.president.words import advice, tell, tell_gently, twists

TURN = Clock("turn", 30, idle_after=2, adjustable=True)
CLOCKS = {
    Phase.DEAL: Clock("deal", 20, hint_after=30, patient=True),
    Phase.EXCHANGE: TURN,
    Phase.PLAY: TURN,
    Phase.SWEEP: Clock("sweep", 2, not_before=0.7),
}


class President(State, Game):
    key = "president"
    name = Message.in_context("the game", "President")
    fewest = FEWEST
    most = MOST
    takes_latecomers = True
    usual_length = {"rounds": USUAL_ROUNDS}
    asides = frozenset({"drink", "refill"})

    @classmethod
    def start(cls, players: int, options: Json) -> Self:
        if not FEWEST <= players <= MOST:
            raise Malformed(
                "President is for {fewest} to {most} players.", fewest=FEWEST, most=MOST
            )
        return cls(Options.parse(options, players), players, tuple(range(players)))

    @classmethod
    def most_with(cls, options: Json, founders: int) -> int:
        return SEATS[decks_for(options, founders or MOST)]

    @classmethod
    def why_full(cls, most: int, *, started: bool) -> Message:
        if most == MOST:
            return super().why_full(most, started=started)
        if not started:
            return Message("The table is full: one deck seats {most}.", most=most)
        return Message(
            "This game began with one deck, which seats {most}. You can watch, and play in the "
            "rematch.",
            most=most,
        )

    def event_for(self, seat: int, move: Move, chance: Random) -> Event:
        match move:
            case Move(type="deal"):
                return self._shuffle(seat, chance)
            case Move(type="play"):
                return Play(seat, move.cards)
            case Move(type="pass"):
                return Pass(seat)
            case Move(type="give"):
                return Give(seat, move.cards)
            case Move(type="sweep"):
                return Sweep(seat)
            case Move(type="drink", target=int(target)):
                return Drink(seat, target)
            case Move(type="refill", target=int(target)):
                return Refill(seat, target)
        raise IllegalMove("That is not a move in President.")

    def _shuffle(self, dealer: int, chance: Random) -> Deal:
        return Deal(dealer, shuffle(self.options, self._chairs(dealer), self.seats, chance).hands)

    def view(self, seat: int | None) -> View:
        # Seats that joined since the last deal have no hand yet.
        hands = self.hands + ((),) * (self.seats - len(self.hands))
        # Each move makes one for each viewer, and keywords would cost several times as much.
        return View(
            seat,
            () if seat is None else hands[seat],
            self.options,
            self.phase,
            self.rounds,
            self.order,
            self.turn,
            tuple(map(len, hands)),
            self.trick,
            self.swept,
            self.out,
            self.dropped,
            self.swaps and tuple([swap.seen_by(seat) for swap in self.swaps]),
            self.turns,
            self.fallen,
        )

    def legal_moves(self, seat: int) -> Sequence[Move]:
        if self.phase is Phase.EXCHANGE and (gifts := self.view(seat).gifts):
            return [Move("give", cards) for cards in gifts]
        if seat != self.turn:
            return []
        if self.phase is not Phase.PLAY:
            return [Move(self.phase.value)]
        hand = self.hands[seat]
        plays = [
            Move("play", cards)
            for thrifty in self.trick.choices(hand)
            for cards in _with_more_jokers(thrifty, hand)
        ]
        return [*plays, Move("pass")] if self.trick.plays else plays

    def waits(self) -> Sequence[Wait]:
        due = [] if self.turn is None else [self.turn]
        if self.phase is Phase.EXCHANGE:
            due = [swap.upper for swap in self.swaps if not swap.settled]
        return [Wait(CLOCKS[self.phase], seat, self.step) for seat in due]

    def clock_move(self, wait: Wait, chance: Random) -> tuple[int, Move]:
        assert wait.seat is not None
        moves = self.legal_moves(wait.seat)
        return wait.seat, Move("pass") if Move("pass") in moves else moves[0]

    @property
    def moment(self) -> str:
        return f"{self.rounds}.{self.step}"

    @property
    def playing(self) -> Sequence[int]:
        return self.order

    @property
    def between_rounds(self) -> bool:
        return self.phase is Phase.DEAL

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def has_set_length(self) -> bool:
        return self.options.rounds is not None

    @property
    def in_last_round(self) -> bool:
        return self.phase.in_play and self.rounds + 1 == self.options.rounds

    def is_out(self, seat: int) -> bool:
        return self.phase in (Phase.PLAY, Phase.SWEEP) and seat in self.out

    def toasts(self) -> Sequence[Toast]:
        return self.called_for

    @property
    def decrees(self) -> Sequence[Decree]:
        return self.reign.decrees

    @property
    def lawgiver(self) -> int | None:
        return None if self.over else self.reign.lawgiver

    def finishes(self) -> Sequence[Finish]:
        return [
            Finish(seat, place, title_for(place, len(self.order)))
            for place, seat in enumerate(self.order, 1)
        ]

    def round_summary(self) -> Json:
        return {"order": list(self.order)}

    def tell(self, event: Event, names: Sequence[str]) -> Message:
        return tell(self, event, names)

    def tell_gently(self, event: Event, names: Sequence[str]) -> Message:
        return tell_gently(self, event, names)

    def exclaim(self, event: Event) -> str:
        cries = [twist.cry for twist in twists(self)] if isinstance(event, Play) else []
        return sentences(*cries) if cries else ""

    def advise(self, move: Move) -> str:
        return advice(move)

    def checkpoint(self) -> Json:
        return {
            "seats": self.seats,
            "order": list(self.order),
            "rounds": self.rounds,
            "absent_assholes": sorted(self.absent_assholes),
            **({"decks": self.options.decks} if self.options.decks > 1 else {}),
            **({"reign": self.reign.dump()} if self.options.own_rules else {}),
        }

    @classmethod
    def resume(cls, options: Json, checkpoint: Json) -> Self:
        order, rounds = tuple(checkpoint["order"]), checkpoint["rounds"]
        return cls(
            Options.parse(
                {**options, "decks": checkpoint.get("decks", options.get("decks"))}, FEWEST
            ),
            checkpoint["seats"],
            order,
            rounds,
            frozenset(checkpoint["absent_assholes"]),
            turn=order[-1] if rounds else None,
            reign=Reign.parse(checkpoint["reign"]) if "reign" in checkpoint else Reign(),
        )


def _with_more_jokers(play: Cards, hand: Cards) -> Iterator[Cards]:
    """The play, and then the same with spare jokers in place of its other cards."""
    yield play
    jokers = tuple(card for card in hand if card.rank == JOKER)
    for kept in range(sum(card.rank != JOKER for card in play) - 1, 0, -1):
        if len(play) - kept <= len(jokers):
            yield play[:kept] + jokers[: len(play) - kept]
