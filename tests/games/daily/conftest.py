from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.daily import par
from games.daily.days import deals_of, today
from games.models import Attempt, GameSession, Placing
from tests.games.live.conftest import guest, venue  # noqa: F401
from tests.games.live.kit import LiveTable

NOON = datetime(2027, 3, 9, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def a_known_day(move_clock, settings, monkeypatch):
    """With the same deals at every run, and a quick player for an expert."""
    move_clock(seconds=(NOON - timezone.now()).total_seconds())
    settings.SECRET_KEY = "a key for the tests of the daily deal"
    monkeypatch.setattr(par, "LEVEL", "steady")
    monkeypatch.setattr(par._pool, "offer", lambda *job: None)


class Daily(LiveTable):
    """Someone's daily deal, opened as the button does."""

    def __init__(self, venue, browser, player):  # noqa: F811
        self.browser, self.player = browser, player
        code = browser.post("/daily/").url.split("/")[2]
        super().__init__(venue, GameSession.objects.get(code=code), [player])

    def play(self, deals=5):
        """The lowest cards that will do, and on to the result once they are out."""
        while self.game.rounds < deals:
            rounds = self.game.rounds
            self.play_until(lambda r=rounds: self.game.is_out(0) or self.game.rounds > r)
            if self.game.rounds == rounds:
                self.host.send(do="skip")
        return self

    def give_up(self):
        assert self.host.send(do="end") is None
        return self


@pytest.fixture
def daily(venue, visit, make_player):  # noqa: F811
    def daily(player="North"):
        player = make_player(player) if isinstance(player, str) else player
        return Daily(venue, visit(player), player)

    return daily


@pytest.fixture
def attempt(make_player):
    """A stored attempt with these places, which nobody had to play."""

    def attempt(player, places, *, ended=True):
        player = make_player(player) if isinstance(player, str) else player
        deals, now = deals_of(today()), timezone.now()
        session = GameSession.objects.create(
            game="president", purpose="daily", deals=deals, started_at=now
        )
        GameSession.objects.filter(pk=session.pk).update(ended_at=now if ended else None)
        seat = session.seats.create(number=0, player=player)
        for number, place in enumerate(places, 1):
            played = session.rounds.create(number=number, finished_at=now)
            Placing.objects.create(round=played, seat=seat, place=place)
        return Attempt.objects.create(deals=deals, player=player, session=session)

    return attempt
