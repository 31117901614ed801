"""Abroasta, as tables, bots and records use it."""

from collections.abc import Sequence
from random import Random
from typing import Self

from games.rules.abroasta.options import Options
from games.rules.abroasta.pack import shuffled_hands
from games.rules.abroasta.state import State
from games.rules.abroasta.view import Phase, View, held
from games.rules.abroasta.words import tell
from games.rules.errors import IllegalMove, Malformed, Misfit
from games.rules.events import Deal, Event, Go, Lay, Ready, Slap
from games.rules.fields import Json
from games.rules.game import Clock, Finish, Game, Move, Wait
from games.rules.messages import Message

DEAL = Clock("deal", 20, hint_after=30, patient=True)
READY = Clock("ready", 20)
GO = Clock("go", 20, count_in=3)
CARD = Clock("lay", 12, hint_after=6, idle_after=1)
FIRST_SLAP = Clock("slap", 5)
OTHER_SLAPS = Clock("slap", 8)


class Abroasta(State, Game):
    key = "abroasta"
    name = Message.in_context("the game", "Abroasta")
    fewest = 2
    most = 24
    takes_latecomers = False
    races = frozenset({"lay", "slap"})

    @classmethod
    def start(cls, players: int, options: Json) -> Self:
        if players < cls.fewest:
            raise Malformed("Abroasta is for {fewest} or more players.", fewest=cls.fewest)
        return cls(Options.parse(options), players, (0,) * players)

    def event_for(self, seat: int, move: Move, chance: Random) -> Event:
        match move:
            case Move(type="deal"):
                return Deal(seat, shuffled_hands(self.seats, chance))
            case Move(type="ready"):
                return Ready(seat)
            case Move(type="go"):
                return Go(seat)
            case Move(type="lay", cards=[card]):
                self.check_can_lay(seat, card)
                if move.pile is not None:
                    return Lay(seat, card, move.pile, move.slot)
                if not (targets := self.middle.targets(card)):
                    raise Misfit("The {card} fits no pile.", card=card.label)
                return Lay(seat, card, targets[0], move.slot)
            case Move(type="slap", pile=int(pile)):
                return Slap(seat, pile)
        raise IllegalMove("That is not a move in Abroasta.")

    def view(self, seat: int | None) -> View:
        face_up = self.phase in (Phase.RACE, Phase.SLAP)
        return View(
            seat=seat,
            slots=self.hands[seat] if face_up and seat is not None else (),
            options=self.options,
            phase=self.phase,
            rounds=self.rounds,
            dealer=self.dealer,
            ready=self.ready,
            counts=tuple(len(hand) - hand.count(None) for hand in self.hands) or (0,) * self.seats,
            middle=self.middle,
            finisher=self.finisher,
            scores=self.scores,
            totals=self.totals,
            winners=self.winners,
            losers=self.losers,
        )

    def legal_moves(self, seat: int) -> Sequence[Move]:
        if self.phase is Phase.RACE:
            cards = dict.fromkeys(self.middle.playable(held(self.hands[seat])))
            return [Move("lay", (c,), pile) for c in cards for pile in self.middle.targets(c)]
        due = [wait.clock.move for wait in self.waits() if wait.seat == seat]
        if due == ["slap"]:
            return [Move("slap", pile=pile) for pile in self.middle.free_piles]
        return [Move(move) for move in due]

    def waits(self) -> Sequence[Wait]:
        match self.phase:
            case Phase.DEAL if self.dealer is not None:
                return [Wait(DEAL, self.dealer, 0)]
            case Phase.READY:
                slow = [s for s in self.playing if s != self.dealer and s not in self.ready]
                return [Wait(READY, seat, 0) for seat in slow] or [Wait(GO, self.dealer, 0)]
            case Phase.RACE:
                return [Wait(CARD, None, self.laid)]
            case Phase.SLAP:
                clock = FIRST_SLAP if len(self.middle.free_piles) == self.seats else OTHER_SLAPS
                return [Wait(clock, seat, 0) for seat in self.view(None).slappers]
        return []

    def clock_move(self, wait: Wait, chance: Random) -> tuple[int, Move]:
        seat = wait.seat
        if seat is None:
            seat = chance.choice([seat for seat in self.playing if self.legal_moves(seat)])
        return seat, chance.choice(self.legal_moves(seat))

    @property
    def moment(self) -> str:
        return f"{self.rounds}.{self.phase}"

    @property
    def playing(self) -> Sequence[int]:
        return range(self.seats)

    @property
    def between_rounds(self) -> bool:
        return self.phase is Phase.DEAL

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def racing(self) -> bool:
        return self.phase in (Phase.RACE, Phase.SLAP)

    def cry(self, seat: int) -> str:
        return Message("Abroasta!") if seat == self.finisher else ""

    def finishes(self) -> Sequence[Finish]:
        points = [score.points for score in self.scores]
        ranked = sorted(points)
        finishes = (Finish(seat, ranked.index(p) + 1, score=p) for seat, p in enumerate(points))
        return sorted(finishes, key=lambda finish: finish.place)

    def round_summary(self) -> Json:
        return {"scores": [score.points for score in self.scores]}

    def summary(self) -> Json:
        return {
            "totals": list(self.totals),
            "winners": list(self.winners),
            "losers": list(self.losers),
        }

    def tell(self, event: Event, names: Sequence[str]) -> Message:
        return tell(self, event, names)

    def checkpoint(self) -> Json:
        return {"totals": list(self.totals), "rounds": self.rounds, "dealer": self.dealer}

    @classmethod
    def resume(cls, options: Json, checkpoint: Json) -> Self:
        totals = tuple(checkpoint["totals"])
        rounds, dealer = checkpoint["rounds"], checkpoint["dealer"]
        return cls(Options.parse(options), len(totals), totals, rounds, dealer)
