from contextvars import Context
from time import perf_counter

import pytest

from games import subjects
from games.freshness.queueing import queued_since
from games.models import GameSession


def asked_by_a_request(arrived_at, pk):
    def ask():
        queued_since.set(arrived_at)
        return subjects.table.version(pk)

    return Context().run(ask)


def test_readers_in_a_queue_share_one_reading_and_a_later_one_sees_its_own_write(
    db, django_assert_num_queries
):
    table, other = (GameSession.objects.create(game="president") for _ in range(2))
    arrivals = [perf_counter() for _ in range(3)]
    with django_assert_num_queries(1):
        [shared] = {asked_by_a_request(arrived_at, table.pk) for arrived_at in arrivals}
    GameSession.objects.update(status="playing")
    assert (
        asked_by_a_request(perf_counter(), table.pk) == subjects.table.version(table.pk) != shared
    )
    assert asked_by_a_request(arrivals[0], other.pk).pk == other.pk


@pytest.mark.parametrize("subject", [subjects.sheet, subjects.history], ids=["sheet", "history"])
def test_a_new_name_outdates_a_sessions_pages(db, make_player, subject):
    session, ann = GameSession.objects.create(game="president"), make_player("Ann")
    session.seats.create(number=0, player=ann)
    before = subject.version(session.pk)
    make_player("Bob")
    assert subject.version(session.pk) == before
    ann.display_name = "Annie"
    ann.save()
    assert subject.version(session.pk) != before
