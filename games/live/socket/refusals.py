"""Tells a player's page why their command was refused."""

from games.live.commands import Act, Command, Say
from games.live.handlers.racing import Locked
from games.live.state.feed import Signal
from games.refusals import Stale
from games.rules.errors import Refused


def refusal_signal(command: Command | None, refusal: Refused) -> Signal:
    keys: dict[str, object] = {}
    if isinstance(command, Act) and command.move.slot is not None:
        keys["slot"] = command.move.slot
    if isinstance(command, Say):
        keys["unsent"] = "chat"
    if isinstance(refusal, Locked):
        keys["locked"] = round(refusal.seconds * 1000)
    if isinstance(refusal, Stale):
        keys["stale"] = "yes"
    return Signal("refused", refusal.message, keys)
