"""The people whom a preview offers for a name, and finding one whose name was typed."""

from bisect import bisect_left
from collections import Counter
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext

from accounts.models import Player
from accounts.names import as_stored
from games.rules.errors import Refused
from games.rules.messages import Message
from games.words import in_words
from leagues.importing.matching import NameMatch, People
from leagues.importing.rows import excerpt
from leagues.models import League
from leagues.names import name_key

MOST_LISTED = 30
"""In a larger league each name lists only the likely people, and anyone else is typed."""
MOST_LIKELY = 5
LETTERS_COMPARED = 3
TYPED = "typed"
"""The choice that leaves it to the name's ``typed:`` field."""


class PersonOption(NamedTuple):
    pk: int
    label: str
    """No two are alike."""


class Choices:
    def __init__(self, people: People) -> None:
        self._people = people
        self._keys = sorted(people.by_name)

    @property
    def lists_everyone(self) -> bool:
        return len(self._people.by_pk) <= MOST_LISTED

    @cached_property
    def everyone(self) -> list[PersonOption]:
        return [option for key in self._keys for option in self._called(key)]

    def offered_for(self, match: NameMatch) -> list[PersonOption]:
        if self.lists_everyone:
            return self.everyone
        keys = {match.key, name_key(match.player.name)} if match.player else self._near(match.key)
        return [option for key in sorted(keys) for option in self._called(key)]

    def find(self, typed: str) -> int:
        """The player with this label, or else the only one of this name."""
        key = name_key(typed)
        found = [each for each in self.everyone if name_key(each.label) == key] or self._called(key)
        if len(found) == 1:
            return found[0].pk
        if found:
            raise Refused(
                "Several members are called “{name}”. Type one of these: {labels}",
                name=excerpt(typed),
                labels=tuple(Message("“{name}”", name=each.label) for each in found),
            )
        raise Refused("The league has nobody called “{name}”.", name=excerpt(typed))

    def _near(self, key: str) -> set[str]:
        """Its neighbours in the alphabet that begin alike, such as Rob and Robert for Robby."""
        first = max(0, bisect_left(self._keys, key) - MOST_LIKELY // 2)
        neighbours = self._keys[first : first + MOST_LIKELY]
        return {each for each in neighbours if each.startswith(key[:LETTERS_COMPARED])}

    def _called(self, key: str) -> list[PersonOption]:
        players = self._people.by_name.get(key, [])
        labels = [self._label(player) for player in players]
        if len(players) > 1:
            labels = self._told_apart(players)
        return [
            PersonOption(player.pk, in_words(label))
            for player, label in zip(players, labels, strict=True)
        ]

    def _told_apart(self, namesakes: list[Player]) -> list[str]:
        labels = {
            player.pk: _since(player, self._label(player), self._joined[player.pk])
            for player in namesakes
        }
        uses = Counter(map(name_key, labels.values()))
        return [
            Message("{name} no. {number}", name=label, number=pk)
            if uses[name_key(label)] > 1
            else label
            for pk, label in labels.items()
        ]

    def _label(self, player: Player) -> str:
        if player.pk in self._people.members:
            return as_stored(player.name)
        if player.pk in self._banned:
            return Message("{name} (banned)", name=player.name)
        return Message("{name} (former member)", name=player.name)

    @cached_property
    def _joined(self) -> dict[int, datetime]:
        shared = [each.pk for same in self._people.by_name.values() if same[1:] for each in same]
        return dict(Player.objects.filter(pk__in=shared).values_list("pk", "date_joined"))

    @cached_property
    def _banned(self) -> set[int]:
        departures = self._people.league.departures
        return set(departures.filter(banned=True).values_list("player", flat=True))


def with_typed_names(league: League, posted: QueryDict) -> tuple[QueryDict, list[Refused]]:
    """The post as if each typed name had been picked from a list, and why any could not be."""
    keys = [
        field.removeprefix("name:")
        for field, value in posted.items()
        if field.startswith("name:") and value == TYPED
    ]
    if not keys:
        return posted, []
    choices, picked, refusals = Choices(People(league)), posted.copy(), []
    for key in keys:
        try:
            if not (typed := posted.get(f"typed:{key}", "").strip()):
                raise Refused("Type the name of the member who is “{name}”.", name=excerpt(key))
            picked[f"name:{key}"] = str(choices.find(typed))
        except Refused as refusal:
            refusals.append(refusal)
    return picked, refusals


def _since(player: Player, label: str, joined: datetime) -> Message:
    day = date_format(localtime(joined), gettext("j M Y"))
    match player.kind:
        case Player.Kind.ACCOUNT:
            return Message("{name} (account, since {day})", name=label, day=day)
        case Player.Kind.GUEST:
            return Message("{name} (guest, since {day})", name=label, day=day)
        case Player.Kind.NAME_ONLY:
            return Message("{name} (name only, since {day})", name=label, day=day)
    return Message("{name} (deleted, since {day})", name=label, day=day)
