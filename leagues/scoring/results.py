"""A league's places for a session, such that nobody gains by leaving at the right moment."""

from collections.abc import Collection

from games.rules.ranking import Rounds, Showing, is_scored, places_by, session_places

FEWEST_ROUNDS = 3
"""Of a session that stopped short of its length."""


def league_places(
    rounds: Rounds, members: Collection[int], left: Collection[int] = ()
) -> dict[int, int]:
    """The places of the members' seats. ``left`` names the seats that walked out."""
    arrived: dict[int, int] = {}
    for index, played in reversed(list(enumerate(rounds))):
        arrived |= {seat: index for seat in played if seat in members}
    arrived = {seat: index for seat, index in arrived.items() if 2 * index <= len(rounds)}
    gone = {seat: _rounds_until_gone(rounds, seat) for seat in arrived if seat in left}

    scored, judged = is_scored(rounds), []
    for index, played in enumerate(rounds):
        due = [seat for seat in arrived if scored or arrived[seat] <= index]
        here = {seat: played[seat] for seat in due if seat in played}
        last = Showing(
            place=max((showing.place for showing in played.values()), default=0) + 1,
            score=max((showing.score or 0 for showing in here.values()), default=0)
            if scored
            else None,
        )
        stayed = {seat: here[seat] for seat in here if index < gone.get(seat, len(rounds))}
        judged.append({seat: stayed.get(seat, last) for seat in due})

    places = session_places(judged)
    return places_by(
        {seat: len(places) + 1 if _mostly_away(rounds, seat) else places[seat] for seat in places}
    )


def _rounds_until_gone(rounds: Rounds, seat: int) -> int:
    """A bot plays on for someone who left, and what it wins is not theirs."""
    own = [n for n, played in enumerate(rounds, 1) if seat in played and not played[seat].stood_in]
    return max(own, default=0)


def _mostly_away(rounds: Rounds, seat: int) -> bool:
    return 2 * sum(played[seat].stood_in for played in rounds if seat in played) > len(rounds)
