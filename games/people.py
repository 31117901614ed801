from accounts.models import Player
from games.live.table import Person
from games.models import GameSession, Membership


def person_at(session: GameSession, player: Player) -> Person:
    """A player as this session's table knows them."""
    membership = None
    if session.club_id:
        membership = Membership.objects.filter(club=session.club_id, player=player).first()
    return Person.of(player, organises=bool(membership and membership.organises))
