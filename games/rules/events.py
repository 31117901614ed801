"""What can happen in a session. A list of these is the whole game."""

from dataclasses import dataclass
from typing import Any

from games.rules.cards import Card, Cards, parse_card, parse_cards
from games.rules.errors import Malformed
from games.rules.fields import Json, optional_number, quoted, text_in, whole_number


@dataclass(frozen=True)
class Deal:
    seat: int
    hands: tuple[Cards, ...]


@dataclass(frozen=True)
class End:
    """The session stops here. It has no seat if nobody who was playing stopped it."""

    seat: int | None = None


@dataclass(frozen=True)
class Play:
    seat: int
    cards: Cards


@dataclass(frozen=True)
class Pass:
    seat: int


@dataclass(frozen=True)
class Give:
    """Cards given back in the exchange. The tribute is no event: it leaves no choice."""

    seat: int
    cards: Cards


@dataclass(frozen=True)
class Sweep:
    seat: int


@dataclass(frozen=True)
class Drink:
    seat: int
    target: int


@dataclass(frozen=True)
class Refill:
    seat: int
    target: int


@dataclass(frozen=True)
class Toast:
    """Drinks that a house rule asks for, on account of this seat's last turn."""

    seat: int
    rule: str
    targets: tuple[int, ...]


@dataclass(frozen=True)
class Decree:
    """A line that a President adds to the group's written rules."""

    seat: int
    text: str


@dataclass(frozen=True)
class Repeal:
    """The end of a decree. The seat is its author's, whoever struck it out."""

    seat: int
    text: str
    vetoed: bool = False
    """Whether that was someone else."""


@dataclass(frozen=True)
class Join:
    seat: int
    replaces: int | None = None
    """A seat that leaves first, which it could not do by itself at the smallest table."""


@dataclass(frozen=True)
class Leave:
    seat: int


@dataclass(frozen=True)
class Ready:
    seat: int


@dataclass(frozen=True)
class Go:
    seat: int


@dataclass(frozen=True)
class Lay:
    seat: int
    card: Card
    pile: int | None = None
    slot: int | None = None
    """Which of two identical cards was touched, so that the gap opens under the finger."""


@dataclass(frozen=True)
class Slap:
    seat: int
    pile: int


Event = (
    Deal | End
    | Play | Pass | Give | Sweep | Drink | Refill | Toast | Decree | Repeal | Join | Leave
    | Ready | Go | Lay | Slap
)  # fmt: skip

_SEAT_ONLY: dict[str, type[Pass | Sweep | Leave | Ready | Go]] = {
    "pass": Pass,
    "sweep": Sweep,
    "leave": Leave,
    "ready": Ready,
    "go": Go,
}


def dump_event(event: Event) -> dict[str, Any]:
    keys = {name: value for name, value in vars(event).items() if value is not None}
    return {"type": type(event).__name__.lower(), **keys}


def parse_event(data: object) -> Event:
    if not isinstance(data, dict) or not isinstance(data.get("type"), str):
        raise Malformed("An event must be an object with a “type”.")
    if data["type"] == "end":
        return End(optional_number(data, "seat"))
    return _parse_move(data, whole_number(data.get("seat"), "seat"))


def _parse_move(data: Json, seat: int) -> Event:
    match data["type"]:
        case "deal":
            if not isinstance(data.get("hands"), list | tuple):
                raise Malformed("A deal must list its “hands”.")
            return Deal(seat, tuple(parse_cards(hand) for hand in data["hands"]))
        case "play" | "give" as name:
            return (Play if name == "play" else Give)(seat, parse_cards(data.get("cards")))
        case "lay":
            slot = data["slot"] if type(data.get("slot")) is int else None
            return Lay(seat, parse_card(data.get("card")), optional_number(data, "pile"), slot)
        case "slap":
            return Slap(seat, whole_number(data.get("pile"), "pile"))
        case name if name in _SEAT_ONLY:
            return _SEAT_ONLY[name](seat)
    return _parse_aside(data, seat)


def _parse_aside(data: Json, seat: int) -> Event:
    match data["type"]:
        case "join":
            return Join(seat, optional_number(data, "replaces"))
        case "drink":
            return Drink(seat, whole_number(data.get("target"), "target"))
        case "refill":
            return Refill(seat, whole_number(data.get("target"), "target"))
        case "toast":
            if not isinstance(data.get("targets"), list | tuple):
                raise Malformed("A toast must list its “targets”.")
            targets = tuple(whole_number(target, "targets") for target in data["targets"])
            return Toast(seat, text_in(data, "rule"), targets)
        case "decree":
            return Decree(seat, text_in(data, "text"))
        case "repeal":
            return Repeal(seat, text_in(data, "text"), data.get("vetoed") is True)
        case name:
            raise Malformed("There is no event of type {name}.", name=quoted(name))
