"""A score sheet as a television shows it: a row for each player, and all of them at once."""

from math import ceil
from typing import Any, NamedTuple

from games.models import Placing, Seat
from games.podium import Placed, Podium
from games.rules.ranking import is_scored, totals
from games.scorekeeper.paper import paper_for
from games.sheets import Sheet, avatar_of

ROWS_IN_A_COLUMN, MOST_COLUMNS = 8, 3
LATEST_ROUNDS = 5


class Row(NamedTuple):
    place: int | None
    seat: Seat
    title: str
    total: int | None
    rounds_won: int
    latest: list[Placing | None]


def scoreboard_context(sheet: Sheet) -> dict[str, Any]:
    """In play, the rows go by total or else by chair. At the end, they go by the result."""
    session, paper = sheet.session, paper_for(sheet.session.game)
    is_decided = session.ended_at is not None and bool(sheet.placings)
    is_ranked = is_decided or is_scored(sheet.rounds)
    places = sheet.places() if is_ranked else _chairs(sheet)
    titles = {} if is_decided else paper.titles(sheet)
    points = totals(sheet.rounds) if is_scored(sheet.rounds) else {}
    latest = list(sheet.placings)[-LATEST_ROUNDS:]
    rows = [
        Row(
            place=places[number] if sheet.placings else None,
            seat=sheet.seats[number],
            title=titles.get(sheet.seats[number], ""),
            total=points.get(number),
            rounds_won=sum(placing.place == 1 for placing in sheet.placings_of(number)),
            latest=[sheet.placings[played].get(number) for played in latest],
        )
        for number in sorted(places, key=lambda number: (places[number], number))
    ]
    columns = ceil(len(rows) / ROWS_IN_A_COLUMN)
    podium = _podium(rows) if is_decided and columns == 1 else None
    return paper.briefing(sheet) | {
        "session": session,
        "sheet": sheet,
        "family_friendly": session.club is not None and session.club.family_friendly,
        "rows": rows,
        "layout": _layout(len(rows), columns),
        "latest": latest if columns == 1 and not podium else [],
        "winners": [row.seat for row in rows if is_decided and row.place == 1],
        "podium": podium,
    }


def _layout(rows: int, columns: int) -> str:
    """Classes of ``screen-rows.css``, which cannot count in a television's browser."""
    return "crowd" if columns > MOST_COLUMNS else f"rows-{ceil(rows / columns)} columns-{columns}"


def _chairs(sheet: Sheet) -> dict[int, int]:
    seating = paper_for(sheet.session.game).seating(sheet)
    return {seat.number: chair for chair, seat in enumerate(seating, 1)}


def _podium(rows: list[Row]) -> Podium | None:
    """Nothing, if so many tie that they would not fit on it."""
    podium = Podium.of(Placed(r.place, r.seat.name, avatar_of(r.seat)) for r in rows if r.place)
    return None if podium.is_crowded else podium
