"""A session that several imports have. It shows the places of one, and the others have copies."""

from collections.abc import Sequence

from games.models import GameSession, Seat
from leagues.importing.members import restore_members
from leagues.ledger.outdating import refile
from leagues.models import Import, ImportedSession, ReplacedSeat, SessionCopy

Places = Sequence[tuple[int, int, int | None]]
"""Each player, with their place and score, best first."""


def seats_for(session_id: int, places: Places) -> list[Seat]:
    """Two players may have been merged since the file was read. The better place stands."""
    seats: dict[int, Seat] = {}
    for player, place, score in places:
        seat = Seat(
            session_id=session_id, number=len(seats), player_id=player, place=place, score=score
        )
        seats.setdefault(player, seat)
    return list(seats.values())


def replace(imported: ImportedSession, source: Import, places: Places) -> None:
    """The session keeps its address, and the imports that had it keep its old places."""
    SessionCopy.objects.create(session=imported, source_id=imported.source_id)
    old = Seat.objects.filter(session=imported.pk).values_list("player", "place", "score")
    ReplacedSeat.objects.bulk_create(
        ReplacedSeat(copy=copy, player_id=player, place=place, score=score)
        for copy in imported.copies.filter(seats=None)
        for player, place, score in old
        if place
    )
    ImportedSession.objects.filter(pk=imported.pk).update(source=source)
    _reseat(imported, places)


def pass_to_other_import(imported: ImportedSession) -> bool:
    """To the latest other import that has the session, if there is one."""
    if (copy := imported.copies.order_by("-source_id").first()) is None:
        return False
    if places := list(copy.seats.order_by("pk").values_list("player", "place", "score")):
        _reseat(imported, places)
        restore_members(copy.source.league, [player for player, _, _ in places])
        refile(GameSession.objects.filter(pk=imported.pk))
    ImportedSession.objects.filter(pk=imported.pk).update(source=copy.source_id)
    copy.delete()
    return True


def _reseat(imported: ImportedSession, places: Places) -> None:
    Seat.objects.filter(session=imported.pk).delete()
    seats = Seat.objects.bulk_create(seats_for(imported.pk, places))
    GameSession.objects.filter(pk=imported.pk).update(founders=len(seats))
