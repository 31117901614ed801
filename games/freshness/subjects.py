"""What pages are drawn from, such as one league's figures or one night."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from hashlib import blake2s
from typing import Any, NamedTuple

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db.models import BigIntegerField

from games.freshness.queueing import shared_read

KEYS_AT_ONCE = 200

Facts = Iterable[tuple[Any, ...]]
"""Rows that each begin with the key of the thing that they are about, in a settled order."""

SUBJECTS: dict[str, "Subject"] = {}


def digest_of(*facts: object) -> str:
    """Keyed, so that a reader cannot work out the facts by trying them."""
    return blake2s(ascii((settings.SECRET_KEY, facts)).encode(), digest_size=8).hexdigest()


class Version(NamedTuple):
    subject: str
    pk: int
    digest: str

    @property
    def group(self) -> str:
        return f"{self.subject}.{self.pk}.{self.digest}"

    @property
    def token(self) -> str:
        """Only a page that was drawn from this version can ask to hear of its end."""
        return Signer(salt=__name__).sign(self.group)

    @classmethod
    def of_token(cls, token: str) -> "Version | None":
        with suppress(BadSignature, UnicodeError):
            subject, pk, digest = Signer(salt=__name__).unsign(token).split(".")
            if subject in SUBJECTS:
                return cls(subject, int(pk), digest)
        return None


class Subject:
    """Decorates a function that gives the facts about many things of one kind, in few queries.

    The facts are the same for every reader, and change whenever a page about the thing should.
    They are read from the rows themselves, so no writer, in any process, need announce a change.
    """

    def __init__(self, facts: Callable[[Collection[int]], Facts]) -> None:
        self.facts, self.name = facts, facts.__name__
        SUBJECTS[self.name] = self

    def version(self, pk: int) -> Version:
        return self.versions([pk])[0]

    def version_from(self, pk: int, facts: Facts) -> Version:
        """For a view that has read the facts already, and draws from that very reading."""
        return Version(self.name, pk, digest_of(list(facts)))

    def versions(self, pks: Collection[int]) -> list[Version]:
        return shared_read((self, *pks), partial(self._read, pks))

    def _read(self, pks: Collection[int]) -> list[Version]:
        about: dict[int, list[tuple[Any, ...]]] = {pk: [] for pk in pks}
        # A key from an address may be too large for the database to compare.
        keys = [pk for pk in about if pk <= BigIntegerField.MAX_BIGINT]
        for first in range(0, len(keys), KEYS_AT_ONCE):
            for row in self.facts(keys[first : first + KEYS_AT_ONCE]):
                about[row[0]].append(row)
        return [self.version_from(pk, rows) for pk, rows in about.items()]
