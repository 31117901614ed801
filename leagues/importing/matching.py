"""Who each name in a file is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.names import LONGEST_NAME
from leagues.models import Import, ImportedName, League
from leagues.names import name_key

NEW_MEMBER = 0


class NameMatch(NamedTuple):
    name: str
    player: Player | None
    """With none, the name becomes a new member, unless it is in doubt."""
    in_doubt: bool = False
    """Several members have this name."""

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def choice(self) -> str:
        """As the preview's form has it."""
        return "" if self.in_doubt else str(self.player.pk if self.player else NEW_MEMBER)

    @property
    def new_name(self) -> str:
        fits = len(self.name) <= LONGEST_NAME
        return self.name if fits else self.name[: LONGEST_NAME - 1] + "…"


def people_in(league: League) -> QuerySet[Player]:
    """Former members too, since a spreadsheet is about the past. It brings none of them back."""
    present, past = league.club.memberships.values("player"), league.departures.values("player")
    return Player.objects.filter(Q(pk__in=present) | Q(pk__in=past))


def names_in(league: League) -> QuerySet[ImportedName]:
    names = ImportedName.objects.filter(source__league=league).order_by("pk")
    return names.exclude(source__state=Import.State.UNDONE)


class People:
    """Those of ``people_in``, read once for all of a plan and its preview."""

    def __init__(self, league: League) -> None:
        self.league = league
        players = people_in(league).only("username", "display_name", "kind").order_by("pk")
        self.by_pk = {player.pk: player for player in players}
        self.members = set(league.club.memberships.values_list("player", flat=True))
        self.by_name: dict[str, list[Player]] = {}
        for player in self.by_pk.values():
            self.by_name.setdefault(name_key(player.name), []).append(player)


def match_names(people: People, names: Sequence[str], chosen: Mapping[str, int]) -> list[NameMatch]:
    """By the organiser's choice, else as in earlier imports, else by the members' names."""
    earlier = names_in(people.league).values_list("key", "player")
    known = {key: pk for key, pk in earlier if pk in people.by_pk}
    known |= {key: pk for key, pk in chosen.items() if pk in people.by_pk or pk == NEW_MEMBER}

    def match(name: str) -> NameMatch:
        pk = known.get(key := name_key(name))
        if pk is not None:
            return NameMatch(name, people.by_pk.get(pk))
        namesakes = people.by_name.get(key, [])
        found = [player for player in namesakes if player.pk in people.members] or namesakes
        return NameMatch(name, found[0]) if len(found) == 1 else NameMatch(name, None, bool(found))

    return [match(name) for name in names]
