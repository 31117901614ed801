"""What a game offers to a league's records and to a player's page."""

from typing import NamedTuple


class Records(NamedTuple): ...
