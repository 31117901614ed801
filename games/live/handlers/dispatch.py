"""Which function answers each command, and what keeps the clocks in step with the table."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from games.live import commands
from games.live.handlers import (
    attendance,
    bot_orders,
    bots,
    clocks,
    hints,
    hosting,
    identity,
    moderation,
    own_rules,
    party,
    play,
    seating,
)
from games.live.state.memory import Alarm
from games.live.state.room import Room

HANDLERS: dict[type, Callable[[Room, Any], None]] = {
    commands.Act: play.act,
    commands.Return: play.take_back_seat,
    commands.Hurry: play.hurry,
    commands.SkipAhead: play.skip_ahead,
    commands.Hint: hints.ask,
    commands.Sit: seating.sit,
    commands.AddBot: seating.add_bot,
    commands.HandBack: seating.hand_back,
    commands.Refresh: lambda room, command: identity.refresh(room, command.person),
    commands.Merge: identity.merge,
    commands.Configure: hosting.configure,
    commands.Start: hosting.start,
    commands.Pause: hosting.pause,
    commands.Resume: hosting.pause,
    commands.Leave: hosting.leave,
    commands.Remove: hosting.remove,
    commands.EndSession: hosting.end_session,
    commands.Withdraw: hosting.withdraw,
    commands.Abandon: hosting.abandon,
    commands.Shut: hosting.shut,
    commands.OfferRematch: hosting.offer_rematch,
    commands.Mute: moderation.mute,
    commands.Bar: moderation.bar,
    commands.Lock: moderation.lock,
    commands.WatchersChat: moderation.watchers_chat,
    commands.Say: party.say,
    commands.React: party.react,
    commands.Shout: party.shout,
    commands.Acknowledge: party.acknowledge,
    commands.AddRule: own_rules.add,
    commands.StrikeRule: own_rules.strike,
    commands.Connect: attendance.connect,
    commands.Disconnect: attendance.disconnect,
    commands.Pong: attendance.pong,
}

_TIMEKEEPERS = (attendance, clocks, bots, bot_orders)


def keep_up(room: Room) -> Alarm | None:
    """Call this after anything has happened. It answers with what is due next."""
    for keeper in _TIMEKEEPERS:
        keeper.keep_up(room)
    alarms: list[Alarm] = []
    for keeper in (*_TIMEKEEPERS, hints):
        alarms += keeper.alarms(room)
    return min(alarms, key=attrgetter("due"), default=None)
