from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.history.records import store_record
from games.history.stats import count_round
from games.models import Placing, Review, Round, RoundStats
from games.review import luck, tasks
from games.review.luck import Estimate, luck_and_skill
from games.rules.record import Record
from games.signals import rounds_finished
from tests.leagues.evenings import found, played

HANDS = [["3S", "3D", "3H"], ["4S", "4D", "4H"], ["5S", "5D", "5H"], ["2S", "2D", "2H"]]
# Ann could have gone out at once, and leads one 3 instead.
MOVES = [(0, "3S"), (1, ""), (2, ""), (3, "2S"), (3, None), (3, "2D 2H"), (3, None)]
MOVES += [(0, "3D 3H"), (1, "4S 4D"), (2, "5S 5D"), (1, ""), (3, None), (2, "5H")]


@pytest.fixture
def queued(monkeypatch):
    queued = []
    monkeypatch.setattr(tasks.review_rounds, "delay", lambda: queued.append("review"))
    return queued


@pytest.fixture
def ann(make_player, queued):
    return make_player("Ann")


def stored(player, hands=HANDS, moves=MOVES, **options):
    events = [{"type": "deal", "seat": 3, "hands": hands}]
    for seat, cards in moves:
        kind = {None: "sweep", "": "pass"}.get(cards, "play")
        events.append({"type": kind, "seat": seat, "cards": (cards or "").split()})
        events[-1] |= {"by": "bot"} if seat else {}
    options = {"hand_size": len(hands[0]), **options}
    record = Record("president", ["Ann", "Bo", "Cy", "Di"], options, events)
    return store_record(record, [player, None, None, None], datetime(2025, 3, 3, tzinfo=UTC))


def test_the_replay_says_a_review_is_coming_and_then_shows_the_better_move(ann, visit):
    address = reverse("replay", args=[stored(ann).pk, 1])
    assert "is being reviewed" in visit(ann).get(address).text
    tasks.review_rounds()
    page = visit(ann).get(address).text
    assert "<td>1.0</td>" in page
    assert page.count("Better to") == 1
    board = visit(ann).get(f"{address}?move=2", headers={"HX-Target": "board"}).text
    assert "Better to play three 3s." in board


def test_a_better_move_names_its_wild_joker(ann, visit):
    hands = [["3S", "3D", "XB"], *HANDS[1:]]
    moves = [(0, "3S 3D"), (1, "4S 4D"), (2, "5S 5D"), (3, "2S 2D"), (3, None), (3, "2H")]
    moves += [(3, None), (0, "XB"), (3, None), (1, "4H")]
    session = stored(ann, hands, moves, jokers=True, no_finish_on_two=True)
    address = reverse("replay", args=[session.pk, 1])
    tasks.review_rounds()
    assert "Better to play three 3s (one wild)." in visit(ann).get(address).text


def test_a_finished_round_queues_its_review(ann, queued):
    rounds_finished.send(None, session_ids=[stored(ann).pk])
    assert queued == ["review"]


def test_a_backlog_is_done_newest_first_and_gives_way_between_batches(ann, queued, monkeypatch):
    monkeypatch.setattr(tasks, "ROUNDS_AT_A_TIME", 1)
    _, newer = stored(ann), stored(ann)
    tasks.review_rounds()
    assert {review.placing.round.session for review in Review.objects.all()} == {newer}
    tasks.review_rounds()
    tasks.review_rounds()
    assert (Review.objects.count(), len(queued)) == (8, 2)


def test_a_second_job_leaves_the_worker_free_at_once(ann):
    stored(ann)
    with tasks._reviewing:
        tasks.review_rounds()
    assert not Review.objects.exists()


def test_a_round_that_cannot_be_reviewed_holds_up_no_other(ann, caplog):
    stored(ann)
    stored(ann).events.filter(number=1).delete()
    tasks.review_rounds()
    assert Review.objects.count() == 4
    assert "could not be reviewed" in caplog.text


def test_a_whole_batch_that_fails_holds_up_no_older_round(ann, queued, monkeypatch):
    monkeypatch.setattr(tasks, "ROUNDS_AT_A_TIME", 2)
    stored(ann)
    for _ in range(2):
        stored(ann).events.filter(number=1).delete()
    tasks.review_rounds()
    while queued:
        queued.pop()
        tasks.review_rounds()
    assert Review.objects.count() == 4


def test_a_failed_review_is_owned_up_to_and_tried_again_ever_later(ann, visit, monkeypatch):
    address, start, tries = reverse("replay", args=[stored(ann).pk, 1]), timezone.now(), []

    def failing(finished):
        tries.append(round((timezone.now() - start).total_seconds() / 60))
        raise EOFError

    def sweep(minutes):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes))
        tasks.review_rounds()

    with monkeypatch.context() as patched:
        patched.setattr(tasks, "review_round", failing)
        for minutes in range(10):
            sweep(minutes)
    assert tries == [0, 1, 3, 7]
    page = visit(ann).get(address).text
    assert "could not be reviewed" in page
    assert "data-watch" not in page
    sweep(15)
    assert "Better to" in visit(ann).get(address).text


def test_rounds_without_a_person_or_without_moves_get_no_review(ann):
    stored(None)
    played(None, [ann, "Bo", "Cy", "Di"], settle=False)
    tasks.review_rounds()
    assert not Review.objects.exists()


def test_the_stats_count_the_house_rules_in_force_and_no_others(ann):
    hands = [["5S", "6S", "6D"], ["5D", "7S", "7D"], ["8S", "8D", "9S"], ["5H", "5C", "2S"]]
    moves = [(0, "5S"), (1, "5D"), (3, "5H"), (1, ""), (2, ""), (3, None), (3, "5C"), (0, "")]
    moves += [(1, ""), (2, "9S"), (3, "2S"), (3, None), (0, "6S 6D"), (1, "7S 7D")]
    stored(ann, hands, moves, equal_skips=True, no_finish_on_two=True)
    count_round(Round.objects.get())
    figures = RoundStats.objects.order_by("placing__seat").values_list("skips", "drops", "clears")
    assert list(figures) == [(0, 0, None), (1, 0, None), (0, 0, None), (1, 1, None)]


@pytest.fixture
def evening(ann, make_player):
    """Ann wins six rounds with hands that were worth second or third place."""
    others = [make_player(name) for name in ("Bob", "Cat", "Dan")]
    league = found(ann, *others)
    session = played(league, *[[ann, *others]] * 6)
    Review.objects.bulk_create(
        Review(placing=placing, expected_place=2 + placing.round.number % 2)
        for placing in Placing.objects.all()
    )
    return SimpleNamespace(sessions=[session.pk], bob=others[0])


def test_the_dashboard_tells_luck_from_skill(ann, evening, visit):
    page = visit(evening.bob).get(reverse("player", args=[ann.pk])).text
    assert "+0.00<small>± 0.58 · About an even share" in page
    assert "+1.50<small>± 0.58 · Better than the cards" in page
    assert "1.00 ± 0.58 over 6 rounds" in page


def test_a_stand_ins_rounds_are_left_out_and_a_few_rounds_prove_nothing(ann, evening):
    Placing.objects.filter(round__number__lte=2).update(stood_in=True)
    assert luck_and_skill(ann, evening.sessions) is None


def test_it_looks_back_only_so_far(ann, evening, monkeypatch):
    monkeypatch.setattr(luck, "ROUNDS", 5)
    with CaptureQueriesContext(connection) as queries:
        assert luck_and_skill(ann, evening.sessions).rounds == 5
    assert len(queries) == 2


def test_a_difference_within_its_margin_is_not_called():
    assert [Estimate(mean, 0.5).sign for mean in (-0.6, -0.4, 0.4, 0.6)] == [-1, 0, 0, 1]
