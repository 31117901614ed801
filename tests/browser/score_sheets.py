"""Score sheets of each shape that a television must fit. This runs in the server's shell."""

from django.utils import timezone

from games.models import Placing
from games.rules.president.presets import PRESETS
from games.rules.president.titles import title_for
from games.scorekeeper.lifecycle import open_sheet

NAMES = [
    *("Wolfeschlegelsteinhausen", "MAXIMILIAN WOMBWELL-WARD", "Mohammed", "Bo", "Zoë", "Dan"),
    *("Maria de los Angeles M.", "Priya", "Gwendolyn", "Tom", "Christopher", "Ines", "Olu"),
    *("Kit", "Anna-Magdalena", "Sam"),
]
ROUNDS = {"new": 0, "playing": 6, "won": 6, "tied": 6}
# Each number of rows in a column, and the fewest and the most rows of each layout.
SHAPES = [
    ("abroasta", 2, "playing won tied"),
    *(("abroasta", size, "playing") for size in (3, 5, 7, 9, 24, 100)),
    ("abroasta", 8, "new playing won tied"),
    ("abroasta", 16, "new playing won tied"),
    ("president", 4, "new playing won"),
    ("president", 6, "playing"),
    ("president", 8, "playing won"),
    ("president", 12, "playing won tied"),
    ("president", 16, "playing won"),
]
# With these, the most is said under the rows. The tables of eight and sixteen play by them.
BRIEFED = {**PRESETS["daifugo"].options, "first_lead": "lowest_card", "decks": 2}


def every_kind_of_sheet(club, keeper):
    """By a name such as "abroasta-16-won": each sheet's id, and how many rows it has."""
    sheets = {}
    for game, size, states in SHAPES:
        rules = BRIEFED if size in (8, 16) else {}
        club.table_settings = {"president": {"options": {"rounds": 10, **rules}}}
        for state in states.split():
            names = [*NAMES, *(f"Player {number}" for number in range(size))][:size]
            session = open_sheet(club, game, keeper, names)
            _play(session, names, state)
            sheets[f"{game}-{size}-{state}"] = session.pk, size
    return sheets


def _play(session, names, state):
    seats = sorted(session.seats.all(), key=lambda seat: names.index(seat.name))
    for number in range(1, ROUNDS[state] + 1):
        played = session.rounds.create(number=number, finished_at=timezone.now())
        order = seats[::-1] if state == "tied" and number % 2 else seats
        for place, seat in enumerate(order, 1):
            if session.game == "president":
                figures = {"title": title_for(place, len(order))}
            else:
                figures = {"score": 4 + place}
            Placing.objects.create(round=played, seat=seat, place=place, **figures)
    if state in ("won", "tied"):
        session.status, session.ended_at = "finished", timezone.now()
        session.save()
