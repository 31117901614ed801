"""The game record: a session as one JSON document, checked by playing it through."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from games.rules import GAMES
from games.rules.errors import Malformed, Refused
from games.rules.events import Event, Join, parse_event
from games.rules.fields import Json, quoted, whole_number
from games.rules.game import Game

FORMAT = 1
LARGEST_BYTES = 20 * 1024 * 1024


class BadEvent(Refused):
    """The first event of a record that is malformed or against the rules."""

    def __init__(self, index: int, reason: str) -> None:
        super().__init__(reason)
        self.index = index


class Step(NamedTuple):
    event: Event
    before: Game
    after: Game

    @property
    def ends_round(self) -> bool:
        return self.after.rounds > self.before.rounds


class Played(NamedTuple):
    """A round's events as they are stored, and what the rules make of each from the deal on."""

    before_deal: list[dict[str, Any]]
    moves: list[tuple[dict[str, Any], Step]]


@dataclass(frozen=True)
class Record:
    game: str
    players: Sequence[str]
    options: Json
    events: Sequence[Any]
    latecomers: int = 0
    """How many of the last players joined after the first deal."""

    @classmethod
    def parse(cls, content: bytes) -> Self:
        data = _read_json(content)
        if not isinstance(data, dict) or "format" not in data:
            raise Malformed("This is not a game record: it has no “format”.")
        if whole_number(data["format"], "format", 1) > FORMAT:
            raise Malformed(
                "This record is in a format newer than {format}. Upgrade Card Night.", format=FORMAT
            )
        game, players = data.get("game"), data.get("players")
        if not isinstance(game, str) or game not in GAMES:
            raise Malformed(
                "“game” must be {known}, not {game}.", known=" or ".join(GAMES), game=quoted(game)
            )
        if not isinstance(players, list) or not all(isinstance(name, str) for name in players):
            raise Malformed("“players” must be a list of names.")
        if not isinstance(data.get("events"), list):
            raise Malformed("“events” must be a list.")
        latecomers = whole_number(data.get("latecomers", 0), "latecomers", 0, len(players))
        return cls(game, players, data.get("options", {}), data["events"], latecomers)

    def dumps(self) -> str:
        """The record as JSON, with a line for each event."""
        head = {
            "format": FORMAT,
            "game": self.game,
            "players": list(self.players),
            **({"latecomers": self.latecomers} if self.latecomers else {}),
            "options": dict(self.options),
        }
        events = ",\n".join(f"  {json.dumps(event)}" for event in self.events)
        return f'{json.dumps(head, ensure_ascii=False)[:-1]},\n "events": [\n{events}]}}\n'

    def start(self) -> Game:
        return GAMES[self.game].start(len(self.players) - self.latecomers, self.options)

    def steps(self) -> Iterator[Step]:
        """Plays the record through, and raises ``BadEvent`` at the first fault."""
        game = self.start()
        for index, data in enumerate(self.events):
            try:
                event = parse_event(data)
                if isinstance(event, Join) and event.seat >= len(self.players):
                    raise Malformed("That seat is not among the record’s players.")
                step = Step(event, game, game.apply(event))
            except Refused as refusal:
                raise BadEvent(index, refusal.message) from refusal
            yield step
            game = step.after

    def outcome(self) -> Json:
        game, rounds = self.start(), []
        for step in self.steps():
            game = step.after
            if step.ends_round:
                rounds.append(game.round_summary())
        return {"rounds": rounds, **game.summary(), "over": game.over}


def _read_json(content: bytes) -> object:
    if len(content) > LARGEST_BYTES:
        raise Malformed("A record may be at most 20 MB.")
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise Malformed("This is not JSON: {error}.", error=str(error)) from error
    except (ValueError, RecursionError) as error:
        raise Malformed("This is not JSON text that a record could be.") from error
