"""A long job leaves the write lock free for live tables, and takes it for little at a time."""

import pytest
from django.db import connection

from games.models import GameSession, Seat
from leagues import tasks
from leagues.importing import confirming, writing
from leagues.importing.plan import make_plan
from leagues.importing.reader import read_results
from leagues.ledger import filing, tallying, writes
from leagues.ledger.outdating import open_results, refile
from leagues.models import Result
from tests.leagues.evenings import all_figures, played


@pytest.mark.parametrize(("held", "rests"), [(0.001, 0), (0.05, 0.18), (60, 0.98)])
def test_the_longer_a_job_held_the_lock_the_longer_it_rests(db, monkeypatch, held, rests):
    slept, clock = [], iter([0, held])
    monkeypatch.setattr(writes, "sleep", slept.append)
    monkeypatch.setattr(writes, "monotonic", lambda: next(clock))
    with writes.short_write(more_follow=True):
        assert slept == [writes.SHORTEST_PAUSE]
    assert slept[1:] == [pytest.approx(rests)]


def test_prepared_rows_of_several_statements_keep_their_order(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        sessions = writes.Insert(GameSession, (GameSession(founders=n) for n in range(120)))
        seats = writes.Insert(Seat, (Seat(number=n) for n in range(120)))
    seats.fill_in("session", sessions.run_for_keys()).run()
    seated = Seat.objects.order_by("number").values_list("number", "session__founders")
    assert list(seated) == [(n, n) for n in range(120)]


def test_results_are_sorted_once_and_filed_so_many_seats_at_a_time(league, four, monkeypatch):
    monkeypatch.setattr(filing, "SEATS_A_BATCH", 10)
    for seats in (4, 4, 4, 30, 4):
        played(league, four, settle=False, founders=seats)
    open_results(GameSession.objects.all())
    of_the_club = []

    def note(execute, sql, *more):
        of_the_club.append('"games_gamesession"."club_id" =' in sql)
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        sizes = list(filing.file_outdated(Result.objects.filter(session__club=league.club)))
    assert (sizes, sum(of_the_club)) == ([2, 1, 1, 1], 2)


def test_a_day_that_is_read_in_pieces_adds_up_the_same(league, four, monkeypatch):
    for order in (four, four[::-1], four[1:]):
        played(league, order)
    whole = all_figures()
    monkeypatch.setattr(tallying, "LINES_IN_MEMORY", 3)
    refile(GameSession.objects.all())
    tasks.catch_up()
    assert all_figures() == whole


def test_a_batch_follows_a_merge_that_came_while_it_was_made_ready(league, cast, monkeypatch):
    reading = read_results(b"date,game,Ann,Gus\n2025-03-06,Scum,1,2")
    source, prepare = confirming.confirm(make_plan(league, reading), "a.csv"), writing._Additions

    def overtaken(*arguments):
        source.names.filter(key="gus").update(player=cast.cat)
        return prepare(*arguments)

    monkeypatch.setattr(writing, "_Additions", overtaken)
    assert list(writing.carry_out(source)) == [0, 1]
    assert [seat.name for seat in Seat.objects.all()] == ["Ann", "Cat"]
