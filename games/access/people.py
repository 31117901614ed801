"""Players as a table knows them."""

from collections.abc import Collection
from typing import NamedTuple, Self

from accounts.avatars import DEFAULT, Avatar
from accounts.models import Player
from games.models import GameSession, Membership


class Person(NamedTuple):
    id: int
    name: str
    is_guest: bool = False
    drink_limit: int | None = None
    organises: bool = False
    """Whether they organise the club whose table this is."""
    outsider: bool = False
    """Whether they are no member of that club, and so may only watch."""
    avatar: Avatar = DEFAULT

    @property
    def standing(self) -> tuple[bool, bool]:
        return self.organises, self.outsider

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(
            player.pk, player.name, player.is_guest, player.drink_limit, avatar=player.avatar
        )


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
