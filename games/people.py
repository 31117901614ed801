from accounts.models import Player
from games.live.table import Person
from games.models import GameSession, Membership


def person_at(session: GameSession, player: Player) -> Person:
    """A player as this session's table knows them."""
    person = Person.of(player)
    if session.club_id is None:
        return person
    membership = Membership.objects.filter(club=session.club_id, player=player).first()
    return person._replace(
        organises=bool(membership and membership.organises), outsider=not membership
    )
