"""What a reader calls each of the models' choices. The models' own labels are for the admin."""

from accounts.models import Player
from games.models import GameSession, Membership
from games.rules.messages import Message
from leagues.models import Result, Season

ROLES: dict[str, Message] = {
    Membership.Role.OWNER: Message("Owner"),
    Membership.Role.ORGANISER: Message("Organiser"),
    Membership.Role.MEMBER: Message("Member"),
}
PLAYER_KINDS: dict[str, Message] = {
    Player.Kind.ACCOUNT: Message.in_context("kind of player", "Account"),
    Player.Kind.GUEST: Message.in_context("kind of player", "Guest"),
    Player.Kind.NAME_ONLY: Message.in_context("kind of player", "Name Only"),
    Player.Kind.DELETED: Message.in_context("kind of player", "Deleted"),
}
SOURCES: dict[str, Message] = {
    GameSession.Source.LIVE: Message.in_context("source of a session", "Live"),
    GameSession.Source.SCORED: Message.in_context("source of a session", "Scored by hand"),
    GameSession.Source.IMPORTED: Message.in_context("source of a session", "Imported"),
}
STATUSES: dict[str, Message] = {
    GameSession.Status.WAITING: Message.in_context("status of a session", "Waiting"),
    GameSession.Status.PLAYING: Message.in_context("status of a session", "Playing"),
    GameSession.Status.FINISHED: Message.in_context("status of a session", "Finished"),
    GameSession.Status.ENDED_EARLY: Message.in_context("status of a session", "Ended early"),
    GameSession.Status.ABANDONED: Message.in_context("status of a session", "Abandoned"),
}
RESULT_STATES: dict[str, Message] = {
    Result.State.NEW: Message("Being worked out"),
    Result.State.COUNTED: Message.in_context("state of a result", "Counted"),
    Result.State.HELD: Message("Waiting for approval"),
    Result.State.VOID: Message.in_context("state of a result", "Void"),
    Result.State.TOO_SHORT: Message("Too few rounds to count"),
    Result.State.TOO_FEW: Message("Too few members to count"),
    Result.State.UNPLAYED: Message("No round was finished"),
}
RANKINGS: dict[str, Message] = {
    Season.Ranking.TOTAL: Message("Total points"),
    Season.Ranking.AVERAGE: Message("Average points"),
}
