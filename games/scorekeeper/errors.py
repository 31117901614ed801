"""Why a change to a score sheet was not made, when the change itself was in order."""

from games.rules.errors import Refused


class AlreadyDone(Refused):
    """The sheet is already as it was asked to be."""


class Outdated(Refused):
    """The sheet has changed since the sender saw it, and they must look before it is done."""


class Discarded(Exception):
    """The sheet has been thrown away."""

    def __init__(self, club_id: int | None) -> None:
        super().__init__(club_id)
        self.club_id = club_id
