"""Ratings, by openskill. docs/figures.md says how the parameters were chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import BradleyTerryFull

MODEL = BradleyTerryFull(mu=25, sigma=2, beta=25 / 6, tau=0.1)
SETTLED_SIGMA = 1.8


class Rating(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def margin(self) -> float:
        """How far the true figure may be from the mean, at about 95%."""
        return 2 * self.sigma

    @property
    def provisional(self) -> bool:
        return self.sigma > SETTLED_SIGMA


def rate(
    before: Mapping[int, Rating], places: Mapping[int, int], model: BradleyTerryFull = MODEL
) -> dict[int, Rating]:
    """The ratings of a session's players after it."""
    # Sums of floats depend on their order, and a rebuild must give the very same figures.
    players = sorted(places)
    fresh = Rating(model.mu, model.sigma)
    teams = [[model.rating(*before.get(who, fresh))] for who in players]
    after = model.rate(teams, ranks=[places[who] for who in players])
    return {who: Rating(new.mu, new.sigma) for who, [new] in zip(players, after, strict=True)}
