"""A round's review, as its replay page shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import Player
from games.history.replay import Moment
from games.models import Review, Round, RoundFailure
from games.registry import SPECS
from games.review.reviewing import reviewable
from games.rules.cards import Cards, parse_cards
from games.rules.game import Move
from games.rules.messages import Message


class ReviewedHand(NamedTuple):
    review: Review
    hand: Cards


class Missed(NamedTuple):
    moment: Moment
    advice: Message
    cards: Cards
    gain: float


class Report(NamedTuple):
    rows: list[ReviewedHand]
    """Empty until the review has been made."""
    missed: list[Missed]
    failed: bool

    def at(self, moment: Moment) -> Missed | None:
        return next((each for each in self.missed if each.moment is moment), None)


def report_on(
    finished: Round, moments: Sequence[Moment], reader: Player | None = None
) -> Report | None:
    reviewer = SPECS[finished.session.game].history.reviewer
    if reviewer is None or not reviewable(Round.objects.filter(pk=finished.pk)).exists():
        return None
    found = Review.objects.filter(placing__round=finished).order_by("placing__place")
    reviews = list(found.select_related("placing__seat__player"))
    hands = reviewer.hands_dealt(moments[0].step)
    missed = []
    for lesson in sorted((n for r in reviews for n in r.lessons), key=lambda n: n["move"]):
        better = Move(lesson["type"], parse_cards(lesson["cards"]))
        advice = reviewer.advise(better)
        missed.append(Missed(moments[lesson["move"]], advice, better.cards, lesson["gain"]))
    rows = [ReviewedHand(review, hands[review.placing.seat.number]) for review in reviews]
    failed = not rows and finished.failures.filter(job=RoundFailure.Job.REVIEW).exists()
    return Report(rows, missed, failed)
