"""Opening a table."""

import json
import secrets
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Self

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Club, DealSet, GameSession, Seat
from games.rules import GAMES
from games.rules.errors import Refused
from games.rules.president.options import USUAL_ROUNDS

# Consonants cannot spell a word, and these are hard to mistake for one another.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6
CLUB_ROUNDS = USUAL_ROUNDS


@dataclass(frozen=True)
class Setup:
    """All that is chosen about a table before its first deal. Each field is a session's column."""

    options: dict[str, Any] = field(default_factory=dict)
    listed: bool = False
    turn_seconds: int | None = 30
    show_playable: bool = False
    show_pile_sizes: bool = False
    family_friendly: bool = False

    @property
    def fingerprint(self) -> str:
        """A page sends this back, to say which set-up it was showing."""
        return f"{zlib.crc32(json.dumps(asdict(self), sort_keys=True).encode()):08x}"

    def most_from(self, game: str, players: int) -> int:
        """How far a table of so many can grow before the rules stop suiting it.

        Some larger size may suit again, as when the thirteenth player brings a second deck.
        """
        rules = GAMES[game]
        for seats in range(players + 1, rules.most_with(self.options, 0) + 1):
            try:
                rules.start(seats, self.options)
            except Refused:
                break
            players = seats
        return players

    @classmethod
    def of_session(cls, session: GameSession) -> Self:
        return cls(**{each.name: getattr(session, each.name) for each in fields(cls)})

    @classmethod
    def of_club(cls, club: Club, game: str) -> Self:
        """A club's sessions have a fixed length, so that nobody can stop while ahead."""
        setup = cls(**club.table_settings.get(game, {}))
        options = {**GAMES[game].usual_length, **setup.options}
        return replace(setup, options=options, listed=False, family_friendly=club.family_friendly)


def open_table(
    game: str,
    host: Player,
    setup: Setup | None = None,
    *,
    club: Club | None = None,
    others: Sequence[Player] = (),
    purpose: str = "",
    deals: DealSet | None = None,
    drop_in: bool = False,
) -> GameSession:
    """A waiting room with these people seated. From now on, only its runner changes it."""
    setup = Setup.of_club(club, game) if club else setup or Setup()
    # The two times stay equal until somebody has connected.
    now = timezone.now()
    columns = {"created_at": now, "attended_at": now, "arranged": drop_in, **asdict(setup)}
    with transaction.atomic():
        session = _create_with_code(
            game=game, host=host, club=club, purpose=purpose, deals=deals, **columns
        )
        Seat.objects.bulk_create(
            Seat(session=session, number=number, player=player)
            for number, player in enumerate([host, *others])
        )
    return session


def _create_with_code(**columns: Any) -> GameSession:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        try:
            with transaction.atomic():
                return GameSession.objects.create(code=code, **columns)
        except IntegrityError:
            if not GameSession.objects.filter(code=code).exists():
                raise
