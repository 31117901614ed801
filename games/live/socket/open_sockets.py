"""The sockets that one process has open, by owner, so that they can be counted and rechecked."""

from typing import NamedTuple, Protocol

Owner = int | str
"""A player's id or, for a big screen that nobody has logged in to, its address."""


class Recheck(NamedTuple):
    """Something has changed, and these sockets may have lost their right to be open."""

    player: int | None = None
    tables: frozenset[int] = frozenset()
    everyone: bool = False


class Socket(Protocol):
    session_id: int

    async def recheck(self) -> None: ...


class OpenSockets:
    def __init__(self) -> None:
        self.rechecks = 0
        """How many there have been, so that a socket can tell if it missed one while opening."""
        self._of: dict[Owner, tuple[Socket, ...]] = {}

    def count(self, owner: Owner) -> int:
        return len(self._of.get(owner, ()))

    def add(self, owner: Owner, socket: Socket) -> None:
        self._of[owner] = (*self._of.get(owner, ()), socket)

    def discard(self, owner: Owner, socket: Socket) -> None:
        if others := tuple(other for other in self._of.pop(owner, ()) if other is not socket):
            self._of[owner] = others

    async def recheck(self, which: Recheck) -> None:
        self.rechecks += 1
        chosen = [
            socket
            for owner, sockets in self._of.items()
            for socket in sockets
            if which.everyone or owner == which.player or socket.session_id in which.tables
        ]
        for socket in chosen:
            await socket.recheck()
