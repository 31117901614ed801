"""The two or three honours that a finished session hands out beside its places."""

from typing import NamedTuple

from accounts.avatars import Avatar
from games.live.state.likeness import all_told_apart
from games.models import GameSession
from games.registry import SPECS
from games.sheets import avatar_of, load_sheets

MOST_AWARDS = 3
MOST_SHARING = 2
"""What more people than this have in common is no distinction."""


class Award(NamedTuple):
    name: str
    feat: str
    names: list[str]
    avatars: list[Avatar]


def awards_of(session: GameSession) -> list[Award]:
    contests = SPECS[session.game].history.awards
    if not contests or not session.ended_at or session.purpose:
        return []
    [sheet] = load_sheets([session])
    seats = [sheet.seats[number] for number in sorted(sheet.seats)]
    called = dict(zip(seats, all_told_apart(seat.name for seat in seats), strict=True))
    awards = []
    for contest in contests:
        figures = {seat: contest.measure(sheet.placings_of(seat)) for seat in sheet.seats}
        entries = {seat: figure for seat, figure in figures.items() if figure is not None}
        if not entries:
            continue
        best = contest.best(entries.values())
        winners = [sheet.seats[seat] for seat in entries if entries[seat] == best]
        if len(winners) <= MOST_SHARING and len(winners) < len(sheet.seats):
            names, avatars = [called[seat] for seat in winners], list(map(avatar_of, winners))
            awards.append(Award(contest.name, contest.in_words(best), names, avatars))
    return awards[:MOST_AWARDS]
