"""Everyone is dealt one card and shows it in turn. The highest wins the round."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from games.rules.cards import DECK, Cards
from games.rules.errors import IllegalMove
from games.rules.events import Deal, End, Play
from games.rules.game import Clock, Finish, Game, Move, Wait
from games.rules.messages import Message

ROUNDS = 3
DEAL, SHOW = Clock("deal", 20), Clock("show", 30)


class View(NamedTuple):
    hand: Cards
    shown: Cards
    move: str | None
    """The one that this seat is to make now."""


@dataclass(frozen=True)
class HighCard(Game):
    key = "highcard"
    name = Message("High Card")
    fewest, most = 2, 8
    takes_latecomers = False

    seats: int
    rounds: int = 0
    hands: tuple[Cards, ...] = ()
    shown: Cards = ()
    ended: bool = False

    @classmethod
    def start(cls, players, options):
        return cls(players)

    @classmethod
    def resume(cls, options, checkpoint):
        return cls(checkpoint["seats"], checkpoint["rounds"])

    def checkpoint(self):
        return {"seats": self.seats, "rounds": self.rounds}

    def apply(self, event):
        match event:
            case End():
                return replace(self, ended=True)
            case Deal(_, hands) if self.between_rounds:
                return replace(self, hands=hands, shown=())
            case Play(seat, cards) if self.legal_moves(seat) == [Move("show")]:
                shown = self.shown + cards
                return replace(self, shown=shown, rounds=self.rounds + (len(shown) == self.seats))
        raise IllegalMove("It is not your turn.")

    def event_for(self, seat, move, chance):
        if move.type == "deal":
            return Deal(seat, tuple((card,) for card in chance.sample(DECK, self.seats)))
        return Play(seat, self.view(seat).hand)

    def view(self, seat):
        hand = self.hands[seat] if self.hands and seat is not None else ()
        return View(hand, self.shown, next((move.type for move in self.legal_moves(seat)), None))

    def waits(self):
        if self.over:
            return []
        clock = DEAL if self.between_rounds else SHOW
        return [Wait(clock, len(self.shown) % self.seats, self.rounds)]

    def legal_moves(self, seat):
        return [Move(wait.clock.move) for wait in self.waits() if wait.seat == seat]

    def clock_move(self, wait, chance):
        return wait.seat, Move(wait.clock.move)

    @property
    def moment(self):
        return f"{self.rounds}.{len(self.shown)}"

    @property
    def playing(self):
        return range(self.seats)

    @property
    def between_rounds(self):
        return not self.over and len(self.shown) == len(self.hands)

    @property
    def over(self):
        return self.ended or self.rounds == ROUNDS

    def finishes(self):
        order = sorted(self.playing, key=lambda seat: -DECK.index(self.shown[seat]))
        return [Finish(seat, place) for place, seat in enumerate(order, 1)]

    def round_summary(self):
        return {"order": [finish.seat for finish in self.finishes()]}

    def tell(self, event, names):
        match event:
            case Deal(seat):
                return Message("{name} deals.", name=names[seat])
            case Play(seat, [card]):
                return Message("{name} shows the {card}.", name=names[seat], card=card.sign)
        return Message("The session is ended.")
