"""A round's review, as its replay page shows it."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from accounts.models import Player
from games.bots.reason import Reason
from games.history.replay import Moment
from games.models import Review, Round, RoundFailure
from games.parts.history import Reviewer
from games.registry import SPECS
from games.review.reviewing import reviewable
from games.rules.cards import Cards, parse_cards
from games.rules.game import Move
from games.rules.messages import Message


class ReviewedHand(NamedTuple):
    review: Review
    hand: Cards


class Missed(NamedTuple):
    """A move that could have been better."""

    moment: Moment
    advice: Message
    cards: Cards
    gain: float
    reason: Reason | None

    def repeats(self, other: "Missed") -> bool:
        """The same cards are one lesson whatever the reason, but there are many reasons to pass."""
        if self.reason and other.reason:
            if self.reason.point is other.reason.point:
                return True
            if not self.cards:
                return False
        return self.advice == other.advice


class Lesson(NamedTuple):
    """One thing that one player could learn from the round."""

    costliest: Missed
    repeats: list[Missed]
    """In the order of play."""


class Report(NamedTuple):
    rows: list[ReviewedHand]
    """Empty until the review has been made."""
    own: list[Lesson]
    """The reader's, the costliest first."""
    others: list[Lesson]
    reader_played: bool
    failed: bool

    def at(self, moment: Moment) -> Missed | None:
        every = (each for first, rest in self.own + self.others for each in (first, *rest))
        return next((each for each in every if each.moment is moment), None)


def report_on(
    finished: Round, moments: Sequence[Moment], reader: Player | None = None
) -> Report | None:
    reviewer = SPECS[finished.session.game].history.reviewer
    if reviewer is None or not reviewable(Round.objects.filter(pk=finished.pk)).exists():
        return None
    found = Review.objects.filter(placing__round=finished).order_by("placing__place")
    reviews = list(found.select_related("placing__seat__player"))
    hands = reviewer.hands_dealt(moments[0].step)
    rows = [ReviewedHand(review, hands[review.placing.seat.number]) for review in reviews]
    failed = not rows and finished.failures.filter(job=RoundFailure.Job.REVIEW).exists()

    def lessons(seats: Iterable[Review]) -> list[Lesson]:
        every = (each for seat in seats for each in fold(_missed(seat, moments, reviewer)))
        return sorted(every, key=lambda lesson: _costliest_first(lesson.costliest))

    own = [each for each in reviews if reader and each.placing.seat.player_id == reader.pk]
    others = [each for each in reviews if each not in own]
    return Report(rows, lessons(own), lessons(others), bool(own), failed)


def _missed(review: Review, moments: Sequence[Moment], reviewer: Reviewer) -> Iterator[Missed]:
    """Reasons are not stored, so that each is in today's words and the reader's language."""
    for stored in review.lessons:
        moment, better = moments[stored["move"]], Move(stored["type"], parse_cards(stored["cards"]))
        reason = reviewer.explain(moment.step, better) if reviewer.explain else None
        yield Missed(moment, reviewer.advise(better), better.cards, stored["gain"], reason)


def fold(mistakes: Iterable[Missed]) -> list[Lesson]:
    """One player's mistakes, with each that repeats a costlier one put under it."""
    lessons: list[Lesson] = []
    for missed in sorted(mistakes, key=_costliest_first):
        if same := next((each for each in lessons if missed.repeats(each.costliest)), None):
            insort(same.repeats, missed, key=lambda each: each.moment.number)
        else:
            lessons.append(Lesson(missed, []))
    return lessons


def _costliest_first(missed: Missed) -> tuple[float, int]:
    return -missed.gain, missed.moment.number
