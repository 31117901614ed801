"""A file's own standings, as if it were one season of a league with the default rules."""

from fractions import Fraction
from typing import Any, NamedTuple

from leagues.importing.reader import Reading
from leagues.names import name_key
from leagues.scoring.standings import Outcome, standings_of


class FileStanding(NamedTuple):
    rank: int | None
    player: str
    points: Fraction


def standings_in(reading: Reading) -> list[FileStanding]:
    # Those who share a rank are listed by name, so that the order of the rows makes no difference.
    names = sorted(reading.names, key=name_key)
    numbers = {name: number for number, name in enumerate(names)}
    outcomes = (
        Outcome(each.date, each.game, {numbers[name]: n for name, n in each.places.items()})
        for each in reading.sessions
    )
    return [FileStanding(row.rank, names[row.player], row.points) for row in standings_of(outcomes)]


def as_json(reading: Reading) -> dict[str, Any]:
    return {
        "sessions": [
            {"date": str(session.date), "game": session.game, "places": session.places}
            for session in reading.sessions
        ],
        "standings": [
            {"rank": rank, "player": player, "points": round(float(points), 2)}
            for rank, player, points in standings_in(reading)
        ],
    }
