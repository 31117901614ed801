from leagues.models.leagues import Departure, Invitation, League
from leagues.models.ledgers import Ledger, Standing, Tally
from leagues.models.nights import GameNight, Reply
from leagues.models.results import Feat, Line, Result, Ruling
from leagues.models.seasons import Season

__all__ = [
    "Departure",
    "Feat",
    "GameNight",
    "Invitation",
    "League",
    "Ledger",
    "Line",
    "Reply",
    "Result",
    "Ruling",
    "Season",
    "Standing",
    "Tally",
]
