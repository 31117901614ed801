"""Reads what a browser sends: one JSON object, whose ``do`` names a command or a move."""

import json
from collections.abc import Callable

from games.access.people import Person
from games.live import commands
from games.live.commands import Command, Request
from games.live.state.viewer import Viewer
from games.rules.cards import parse_cards
from games.rules.errors import Malformed, Refused
from games.rules.fields import Json, optional_number, quoted, text_in, whole_number
from games.rules.game import Move
from games.rules.messages import Message

LONGEST_FRAME = 2048


def _optional_text(data: Json, name: str) -> str | None:
    return None if data.get(name) is None else text_in(data, name)


def _seat(data: Json) -> int:
    return whole_number(data.get("seat"), "seat")


def _who(data: Json) -> int:
    return whole_number(data.get("who"), "who")


def _on(data: Json) -> bool:
    """A state to set and never a toggle, so that a command sent twice does no harm."""
    on = data.get("on")
    return on if isinstance(on, bool) else bool(whole_number(on, "on", highest=1))


def _act(person: Person, data: Json) -> commands.Act:
    numbers = {name: optional_number(data, name) for name in ("pile", "target", "slot")}
    move = Move(text_in(data, "move"), parse_cards(data.get("cards", ())), **numbers)
    return commands.Act(person, move, text_in(data, "moment"), data.get("automatic") is True)


def _bare(command: type[Request]) -> Callable[[Person, Json], Request]:
    return lambda person, data: command(person)


REQUESTS: dict[str, Callable[[Person, Json], Request]] = {
    "move": _act,
    "sit": _bare(commands.Sit),
    "leave": _bare(commands.Leave),
    "return": _bare(commands.Return),
    "start": lambda person, data: commands.Start(person, _optional_text(data, "rules")),
    "pause": _bare(commands.Pause),
    "resume": _bare(commands.Resume),
    "hurry": _bare(commands.Hurry),
    "hint": _bare(commands.Hint),
    "skip": _bare(commands.SkipAhead),
    "end": _bare(commands.EndSession),
    "withdraw": _bare(commands.Withdraw),
    "shout": _bare(commands.Shout),
    "acknowledge": lambda person, data: commands.Acknowledge(
        person, optional_number(data, "seat"), _optional_text(data, "name")
    ),
    "add_bot": lambda person, data: commands.AddBot(
        person, text_in(data, "level"), optional_number(data, "bots")
    ),
    "remove": lambda person, data: commands.Remove(
        person, _seat(data), text_in(data, "name"), optional_number(data, "who"), "held" in data
    ),
    "hand_back": lambda person, data: commands.HandBack(
        person, _seat(data), whole_number(data.get("to"), "to")
    ),
    "say": lambda person, data: commands.Say(person, text_in(data, "text")),
    "add_rule": lambda person, data: commands.AddRule(person, text_in(data, "text")),
    "strike_rule": lambda person, data: commands.StrikeRule(
        person, _seat(data), text_in(data, "text")
    ),
    "react": lambda person, data: commands.React(person, text_in(data, "emoji")),
    "mute": lambda person, data: commands.Mute(person, _who(data), _on(data)),
    "bar": lambda person, data: commands.Bar(person, _who(data), _on(data)),
    "lock": lambda person, data: commands.Lock(person, _on(data)),
    "watchers_chat": lambda person, data: commands.WatchersChat(person, _on(data)),
}


def read_frame(
    text: str | None, viewer: Viewer, unread_for: Callable[[], float] = lambda: 0
) -> Command:
    if text is None or len(text) > LONGEST_FRAME:
        raise Malformed(
            Message.plural(
                "A command is text of at most {count:,} character.",
                "A command is text of at most {count:,} characters.",
                LONGEST_FRAME,
            )
        )
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Malformed("A command must be JSON.") from error
    if not isinstance(data, dict):
        raise Malformed("A command must be a JSON object.")
    name = text_in(data, "do")
    if name == "pong":
        return commands.Pong(viewer, text_in(data, "nonce"), unread_for())
    if name not in REQUESTS:
        raise Malformed("There is no command called {name}.", name=quoted(name))
    if viewer.person is None:
        raise Refused("The big screen only watches. Play from your phone.")
    return REQUESTS[name](viewer.person, data)
