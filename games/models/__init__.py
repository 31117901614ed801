from games.models.clubs import Club, Membership
from games.models.deals import DealSet
from games.models.failures import RoundFailure
from games.models.leases import Lease
from games.models.pairings import Pairing
from games.models.reviews import Review
from games.models.rounds import Event, Placing, Round
from games.models.sessions import GameSession, Seat
from games.models.sheets import DiscardedSheet, PileCount, RoundKey, ScoreSheet
from games.models.solo import Attempt, Drill, Lobby
from games.models.stats import RoundStats

__all__ = [
    "Attempt",
    "Club",
    "DealSet",
    "DiscardedSheet",
    "Drill",
    "Event",
    "GameSession",
    "Lease",
    "Lobby",
    "Membership",
    "Pairing",
    "PileCount",
    "Placing",
    "Review",
    "Round",
    "RoundFailure",
    "RoundKey",
    "RoundStats",
    "ScoreSheet",
    "Seat",
]
