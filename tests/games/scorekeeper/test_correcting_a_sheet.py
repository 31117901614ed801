from datetime import timedelta

from django.utils import timezone

from games.models import GameSession
from games.scorekeeper.tasks import close_forgotten_sheets
from tests.games.scorekeeper.pen import enter, marks, markup, page, piles, words


def post(client, session, path, **fields):
    response = client.post(f"/sheets/{session.pk}/{path}/", fields, follow=True)
    session.refresh_from_db()
    return words(response)


def test_correcting_the_last_round_can_reopen_the_session(keeper, start):
    session = start("abroasta", limit=20)
    enter(keeper, session, 1, **piles(13, 9, 2, 9, fours=[0]))
    assert "That’s the game" in page(keeper, session)
    assert 'name="pile-0" value="13"' in markup(keeper.get(f"/sheets/{session.pk}/rounds/1/"))
    post(keeper, session, "rounds/1", **piles(13, 9, 2, 9, fours=[2]))
    assert (session.status, session.ended_at) == ("playing", None)
    assert marks(session, 1, "score") == {"Ann": 13, "Bob": 9, "Cat": 10, "Dan": 9}


def test_an_impossible_correction_changes_nothing(keeper, start):
    session = start()
    enter(keeper, session, 1, order="0 1 2 3")
    assert "no place yet" in post(keeper, session, "rounds/1", order="3")
    assert marks(session, 1, "place") == {"Ann": 1, "Bob": 2, "Cat": 3, "Dan": 4}


def test_removing_a_round_twice_does_not_take_the_one_that_moved_up(keeper, start):
    session = start()
    enter(keeper, session, 1, order="0 1 2 3")
    enter(keeper, session, 2, order="3 2 1 0")
    post(keeper, session, "rounds/1/remove", version=2)
    assert "has changed" in post(keeper, session, "rounds/1/remove", version=2)
    assert marks(session, 1, "place") == {"Dan": 1, "Cat": 2, "Bob": 3, "Ann": 4}


def test_a_newcomer_is_the_lowest_normal_and_an_asshole_comes_back_as_one(keeper, start, cast):
    session = start()
    dan = session.seats.get(player=cast.dan).pk
    enter(keeper, session, 1, order="0 1 2 3")
    assert "4 to 16 players" in post(keeper, session, "players", change="leave", seat=dan)
    post(keeper, session, "players", change="join", player=cast.fay.pk)
    assert "Cat ● Normal Fay ● Normal Dan ▼ Asshole" in page(keeper, session)
    post(keeper, session, "players", change="leave", seat=dan)
    enter(keeper, session, 2, order="4 0 1 2")
    post(keeper, session, "players", change="return", seat=dan)
    assert "Cat ● Normal Dan ▼ Asshole" in page(keeper, session)


def test_nobody_joins_abroasta_once_totals_are_running(keeper, start, cast):
    session = start("abroasta")
    enter(keeper, session, 1, **piles(9, 9, 9, 9))
    assert "Nobody can join" in post(keeper, session, "players", change="join", player=cast.fay.pk)


def test_the_wrong_persons_rounds_go_to_the_right_one(keeper, start, cast):
    session = start()
    enter(keeper, session, 1, order="3 1 2 0")
    dan = session.seats.get(player=cast.dan).pk
    post(keeper, session, "players", change="correct", seat=dan, player=cast.fay.pk)
    assert marks(session, 1, "place") == {"Fay": 1, "Bob": 2, "Cat": 3, "Ann": 4}


def test_ending_early_can_be_taken_back(keeper, start):
    session = start()
    enter(keeper, session, 1, order="0 1 2 3")
    assert "Ended after 1 round" in post(keeper, session, "end")
    assert "Round 2 of 5" in post(keeper, session, "carry-on")


def test_only_a_sheet_without_rounds_can_be_thrown_away(keeper, start):
    used, blank = start(), start()
    enter(keeper, used, 1, order="0 1 2 3")
    for session in (used, blank):
        keeper.post(f"/sheets/{session.pk}/discard/")
    assert list(GameSession.objects.all()) == [used]


def test_a_forgotten_sheet_is_closed(start):
    old, _ = start(), start()
    GameSession.objects.filter(pk=old.pk).update(attended_at=timezone.now() - timedelta(hours=13))
    close_forgotten_sheets()
    statuses = GameSession.objects.order_by("pk").values_list("status", flat=True)
    assert list(statuses) == ["abandoned", "playing"]


def test_a_damaged_sheet_does_not_stop_the_sweep(start, caplog):
    damaged, _ = start("abroasta"), start()
    GameSession.objects.update(attended_at=timezone.now() - timedelta(hours=13))
    GameSession.objects.filter(pk=damaged.pk).update(options={"limit": "none"})
    close_forgotten_sheets()
    statuses = GameSession.objects.order_by("pk").values_list("status", flat=True)
    assert list(statuses) == ["playing", "abandoned"]
    assert "could not be closed" in caplog.text
