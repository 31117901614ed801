"""Which rounds still need a review, and making one."""

from random import Random

from django.db.models import Exists, OuterRef, QuerySet

from games.bots.pool import Pool
from games.history.records import play_through
from games.models import GameSession, Placing, Review, Round, RoundFailure
from games.models.sessions import LESSONS
from games.registry import SPECS

_pool = Pool(1)


def reviewable(rounds: QuerySet[Round]) -> QuerySet[Round]:
    """Rounds of a game that has reviews, played on the site by at least one person."""
    games = [key for key, spec in SPECS.items() if spec.history.reviewer]
    people = Placing.objects.filter(round=OuterRef("pk"), seat__player__isnull=False)
    rounds = rounds.exclude(session__purpose__in=LESSONS)
    # A player's data holds their reviews, which must not coach them through the daily deal.
    rounds = rounds.exclude(session__purpose=GameSession.Purpose.DAILY, session__ended_at=None)
    return rounds.filter(Exists(people), session__game__in=games, last_event__isnull=False)


def unreviewed(rounds: QuerySet[Round]) -> QuerySet[Round]:
    """All but those whose review has failed too lately to be tried again."""
    done = Review.objects.filter(placing__round=OuterRef("pk"))
    failed = RoundFailure.objects.waiting().filter(
        round=OuterRef("pk"), job=RoundFailure.Job.REVIEW
    )
    return reviewable(rounds).exclude(Exists(done)).exclude(Exists(failed))


def review_round(finished: Round) -> None:
    """The round seeds its own search, so reviewing it twice gives the same verdicts."""
    reviewer = SPECS[finished.session.game].history.reviewer
    assert reviewer is not None
    judge, moves = reviewer.judge, play_through(finished).moves
    events = [data for data, _ in moves]
    verdicts = _pool.wait_for(judge, moves[0][1].before, events, Random(finished.pk))
    reviews = []
    for placing in finished.placings.select_related("seat"):
        expected, lessons = verdicts[placing.seat.number]
        missed = [
            {"move": move, "type": better.type, "cards": better.cards, "gain": round(gain, 2)}
            for move, (better, gain) in lessons.items()
        ]
        reviews.append(Review(placing=placing, expected_place=expected, lessons=missed))
    Review.objects.bulk_create(reviews, ignore_conflicts=True)
