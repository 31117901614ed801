"""Which of openskill's parameters find known skills soonest, and say honestly how sure they are?

Each simulated league has 12 members, whose skills are drawn with a given spread. A session seats
4 to 6 of them, and ranks them by skill plus Gumbel noise, which makes it a Plackett-Luce race.
"""

from itertools import combinations, product
from math import exp, log, sqrt
from random import Random
from statistics import fmean

from openskill.models import BradleyTerryFull

from leagues.scoring.ratings import MODEL, Rating, rate

MEMBERS, SESSIONS = 12, 150
SPREADS = (0.25, 0.5, 1.0)
"""From a game that is mostly luck to one where a member one spread up wins 73% of meetings."""


def main(quick: bool) -> dict:
    leagues = [_league(Random(n), SPREADS[n % 3]) for n in range(12 if quick else 60)]
    figures = {}
    for sigma, tau in product((1.5, 2, 3, 4, 25 / 3), (0.1, 0.3)):
        model = BradleyTerryFull(sigma=sigma, beta=MODEL.beta, tau=tau)
        losses, covered = zip(*(_judge(model, *league) for league in leagues), strict=True)
        figures[f"sigma {sigma:.1f}, tau {tau}"] = {
            "log_loss": round(fmean(losses), 4),
            "within_margin": round(fmean(covered), 2),
        }
    return figures


def _league(chance, spread):
    skills = [chance.gauss(0, spread) for _ in range(MEMBERS)]
    sessions = []
    for _ in range(SESSIONS):
        table = chance.sample(range(MEMBERS), chance.randint(4, 6))
        table.sort(key=lambda who: log(-log(chance.random())) - skills[who])
        sessions.append({who: place for place, who in enumerate(table, 1)})
    return skills, sessions


def _judge(model, skills, sessions):
    """How well ratings foretold each pair's order, and how often the margin held the truth."""
    ratings = dict.fromkeys(range(MEMBERS), Rating(model.mu, model.sigma))
    losses = []
    for places in sessions:
        for ahead, behind in combinations([ratings[who] for who in places], 2):
            scale = sqrt(2 * model.beta**2 + ahead.sigma**2 + behind.sigma**2)
            losses.append(log(1 + exp((behind.mu - ahead.mu) / scale)))
        ratings |= rate(ratings, places, model)
    truth = [model.mu + sqrt(2) * model.beta * (skill - fmean(skills)) for skill in skills]
    return fmean(losses), fmean(abs(r.mu - truth[who]) <= r.margin for who, r in ratings.items())
