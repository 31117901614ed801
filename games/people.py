"""Players as a table knows them."""

from collections.abc import Collection

from accounts.models import Player
from games.live.table import Person
from games.models import GameSession, Membership


def person_at(session: GameSession, player: Player) -> Person:
    return people_at(session, [player])[player.pk]


def people_at(session: GameSession, players: Collection[Player]) -> dict[int, Person]:
    """By their ids, each with their standing in the table's club."""
    people = {player.pk: Person.of(player) for player in players}
    if session.club_id is None:
        return people
    members = Membership.objects.filter(club=session.club_id, player__in=people)
    organises = {member.player_id: member.organises for member in members}
    return {
        pk: person._replace(organises=organises.get(pk, False), outsider=pk not in organises)
        for pk, person in people.items()
    }
