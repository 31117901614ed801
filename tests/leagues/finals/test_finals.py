import re
from datetime import date, time, timedelta

import pytest
from django.urls import reverse
from tqdm import tqdm

from accounts.merging import merge_players
from games.models import GameSession
from games.rules.errors import Refused
from games.scorekeeper.lifecycle import end_early
from games.scorekeeper.rounds import enter_round
from games.tables import Setup
from leagues.actions import members, nights, replanning
from leagues.actions.checking_in import check_in
from leagues.actions.leagues import set_table_rules
from leagues.actions.rulings import rule
from leagues.actions.self_seating import seat_nights
from leagues.finals import line_up, seated
from leagues.ledger.rebuilding import rebuild
from leagues.models import Ruling, Season
from leagues.models.finals import Final, Finalist
from leagues.notices.reminders import send_reminders
from leagues.recaps.tasks import make_recaps
from leagues.scoring.finals import qualifying
from tests.leagues.evenings import MONDAY, all_figures, played, table
from tests.leagues.finals.steps import address, champions, equals_a_rebuild, sweep, words
from tests.leagues.recaps.mornings import lines_at, recap_of, told
from tests.leagues.views.test_approving import order

PLAN = {"qualifiers": 4, "game": "president", "day": "2025-06-02", "at": "20:00"}


@pytest.fixture
def season(league, five, clock):
    """Ann, Bob, Cat, Dan and Eve, in that order."""
    played(league, five)
    return league.seasons.get()


@pytest.fixture
def act(league, season, cast, browse):
    return lambda name, **data: words(browse(cast.bob, address(name, league, season.pk), data))


@pytest.fixture
def final(act, clock):
    """Its night has come, two days after the season's last."""
    act("league_final", **PLAN)
    clock(6, 2, 20)
    sweep()
    return Final.objects.get()


def play(final, *orders, **columns):
    league, hours = final.season.league, timedelta(hours=final.sessions.count())
    at = final.night.starts_at + hours
    session = played(league, *orders, at=at, created_at=at, settle=False, **columns)
    seated(final, session)
    return session


def names(players):
    return [player.name for player in players]


def test_a_line_needs_no_final_and_the_next_season_inherits_it(league, season, cast, browse, clock):
    form = {"name": "Season 1", "starts_on": "2025-03-01", "ends_on": "2025-05-31", "renews": "on"}
    form |= {"ranking": "total", "weekly_cap": 3, "fewest_sessions": 5, "fewest_members": 2}
    browse(cast.bob, address("league_season", league, season.pk), form | {"qualifiers": 2})
    browse(cast.bob, address("league_season", league, season.pk), form)
    sweep()
    for page in ("league", "league_standings"):
        text = words(browse(cast.cat, address(page, league)))
        assert re.search(r"1 Q Ann .* 2 Q Bob \S+ · \S+ \S+ 1 0 The top 2 qualify 3 Cat", text)
    one_game = browse(cast.cat, address("league_standings", league) + "?game=president")
    assert "qualify" not in words(one_game)
    clock(6, 1)
    assert champions(league) == ["Ann"]
    assert [each.qualifiers for each in league.seasons.all()] == [2, 2]


@pytest.mark.parametrize(
    ("ranks", "seats", "through"),
    [([1, 2, 3, 3, 5], 8, 4), ([2, 3, 3, 5], 8, 3), ([1, 1, 1, 1, 1], 4, 4), ([4], 8, 1)],
)
def test_all_who_share_the_rank_on_the_line_play_if_there_are_seats(ranks, seats, through):
    assert qualifying(list(enumerate(ranks)), 3, seats) == list(range(through))


def test_planning_twice_makes_one_night_and_tells_members_once(league, act, cast):
    assert "The final of Season 1" in act("league_final", **PLAN)
    act("league_final", **PLAN)
    assert "planned already" in act("league_final", **PLAN | {"day": "2025-06-03"})
    assert league.nights.count() == cast.cat.inbox.count() == 1


def test_a_weekly_night_can_be_the_finals_and_outlasts_it(league, act, cast):
    night = nights.schedule(league, "president", date(2025, 3, 21), time(20), weekly=True)
    nights.answer(night, cast.cat, coming=True)
    act("league_final", **PLAN | {"day": "2025-03-21"})
    assert Final.objects.get().night.replies.get().player == cast.cat
    act("league_final_remove", sure=1)
    assert not league.nights.filter(cancelled=True).exists()


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"qualifiers": 2}, "A final of President needs 4 to"),
        ({"day": "2025-02-01"}, "cannot be before Season 1 starts"),
        ({"day": "2025-03-10"}, "That time has passed"),
    ],
)
def test_an_unplayable_final_is_refused(league, act, change, refusal):
    assert refusal in act("league_final", **PLAN | change)
    assert league.seasons.get().qualifiers is None


def test_a_reserve_steps_in_for_whoever_is_absent_or_has_left(league, act, five, cast, browse):
    act("league_final", **PLAN | {"game": "abroasta", "qualifiers": 3})
    final = Final.objects.get()
    everyone = {player.pk for player in five}
    assert names(line_up(final, everyone)) == ["Ann", "Bob", "Cat"]
    assert names(line_up(final, everyone - {cast.bob.pk})) == ["Ann", "Cat", "Dan"]
    members.leave(league, cast.cat.memberships.get())
    assert names(line_up(final, everyone - {cast.bob.pk})) == ["Ann", "Dan", "Eve"]
    nights.answer(final.night, cast.bob, coming=False)
    text = words(browse(cast.dan, final.night.get_absolute_url()))
    assert "Eve 5th in the standings No answer Qualified, but not coming Bob" in text


def test_the_season_waits_for_its_final_whose_winner_is_champion(league, final, cast, browse):
    before = table(league)
    assert champions(league) == []
    assert league.seasons.count() == 2
    assert "The final is still to be played" in words(browse(cast.dan, league.get_absolute_url()))

    session = play(final, [cast.cat, cast.ann, cast.bob, cast.dan])
    assert champions(league) == ["Cat"]
    assert (table(league), table(league, season=1)) == (before, [])
    assert line_up(final, {cast.ann.pk, cast.bob.pk, cast.cat.pk, cast.dan.pk}) == []
    assert "Game night is on" not in words(browse(cast.dan, league.get_absolute_url()))
    for page, says in {
        league.get_absolute_url(): "Cat Won the final, from 3rd in the standings.",
        address("league_standings", league): "Won in the final Cat",
        final.night.get_absolute_url(): "Cat won the final.",
        f"/players/{cast.cat.pk}/": "Cat won Season 1 in the final.",
        f"/players/{cast.ann.pk}/": "The title went to the winner of the final.",
        f"/sessions/{session.pk}/": "This is the final of Season 1, which gives no points.",
    }.items():
        assert says in words(browse(cast.dan, page))
    assert equals_a_rebuild()


def test_a_rebuild_takes_no_title_away(league, final, cast):
    play(final, [cast.cat, cast.ann, cast.bob, cast.dan])
    sweep()
    before = all_figures()
    rebuild(lambda rows=(), **options: tqdm(rows, disable=True))
    assert (all_figures(), champions(league)) == (before, ["Cat"])


def test_a_final_within_the_season_leaves_its_standings_alone(league, act, cast, clock, browse):
    act("league_final", **PLAN | {"day": "2025-05-31"})
    before = table(league)
    clock(5, 31, 21)
    play(Final.objects.get(), [cast.cat, cast.ann, cast.bob, cast.dan])
    assert (champions(league), table(league)) == ([], before)
    assert "Cat won the final." in words(browse(cast.dan, league.get_absolute_url()))
    clock(6, 1)
    assert champions(league) == ["Cat"]


def test_a_tie_goes_to_the_higher_seed(league, final, cast, browse):
    play(final, [cast.cat, cast.bob, cast.ann, cast.dan], [cast.bob, cast.cat, cast.ann, cast.dan])
    assert champions(league) == ["Bob"]
    assert "It ended level" in words(browse(cast.dan, final.night.get_absolute_url()))


def test_neither_a_bot_nor_an_outsider_nor_a_rematch_takes_the_title(league, final, cast):
    session = play(final, ["Robot", cast.eve, cast.bob, cast.ann, cast.cat, cast.dan])
    later = final.night.starts_at + timedelta(hours=1)
    session.rematch = played(league, [cast.cat, cast.ann, cast.bob, cast.dan], at=later)
    session.save()
    assert champions(league) == ["Bob"]
    assert table(league, season=1)[0] == (1, "Cat", 10)


def test_a_final_needs_no_more_members_than_it_has(league, act, cast, clock):
    Season.objects.update(fewest_members=5)
    act("league_final", **PLAN | {"day": "2025-05-31"})
    play(Final.objects.get(), [cast.cat, cast.ann, cast.bob, cast.dan])
    clock(6, 1)
    assert champions(league) == ["Cat"]


@pytest.mark.parametrize("mishap", ["unplayed", "cancelled", "abandoned", "too short"])
def test_after_a_week_with_no_winner_the_standings_decide(
    league, final, cast, clock, browse, mishap
):
    finishers = [cast.cat, cast.ann, cast.bob, cast.dan]
    if mishap == "cancelled":
        nights.cancel(final.night)
    elif mishap == "abandoned":
        play(final, *[finishers] * 3, status="abandoned")
    elif mishap == "too short":
        play(final, finishers, status="ended_early")
    clock(6, 9)
    assert champions(league) == []
    assert "plans it again by Mon 9 Jun" in words(browse(cast.dan, league.get_absolute_url()))
    clock(6, 10)
    assert champions(league) == ["Ann"]


def test_a_voided_final_reopens_the_season_and_is_replayed(league, final, act, cast, clock):
    first = play(final, [cast.cat, cast.ann, cast.bob, cast.dan])
    assert champions(league) == ["Cat"]
    again = PLAN | {"day": "2025-06-20"}
    assert "void its result first" in act("league_final", **again)
    rule(first, Ruling.Kind.VOID, cast.ann, "Misdeal")
    assert champions(league) == []
    act("league_final", **again)
    clock(6, 20, 20)
    assert champions(league) == []
    play(Final.objects.get(), [cast.bob, cast.ann, cast.cat, cast.dan])
    assert champions(league) == ["Bob"]
    rule(first, Ruling.Kind.RESTORE, cast.ann, "It was fine")
    assert (champions(league), table(league, season=1)) == (["Bob"], [])
    assert equals_a_rebuild()


def test_a_moved_final_is_waited_for_but_stays_playable(league, final, cast, clock):
    clock(2, 1)
    with pytest.raises(Refused, match="cannot be before"):
        replanning.change(final.night, {"day": date(2025, 2, 10)})
    replanning.change(final.night, {"day": date(2025, 7, 1)})
    clock(6, 30)
    sweep()
    assert not league.seasons.first().closed


def test_the_standings_can_decide_instead_and_that_can_be_undone(league, final, act, cast):
    act("league_final_waive", waived=1)
    assert "already decide" in act("league_final_waive", waived=1)
    assert champions(league) == ["Ann"]
    act("league_final_waive", waived=0)
    assert champions(league) == []
    play(final, [cast.cat, cast.ann, cast.bob, cast.dan])
    assert champions(league) == ["Cat"]
    act("league_final_waive", waived=1)
    assert (champions(league), table(league, season=1)) == (["Ann"], [])


@pytest.mark.parametrize("route", ["league_final_remove", "league_delete_season"])
def test_without_its_final_a_session_counts_like_any_other(league, final, act, cast, route):
    play(final, [cast.cat, cast.ann, cast.bob, cast.dan])
    sweep()
    act(route, sure=1)
    assert champions(league) == (["Ann"] if route == "league_final_remove" else [])
    assert league.seasons.last().standings.get(game="", rank=1).points == 10
    assert "so nothing was changed" in act("league_final_remove", sure=1)
    assert equals_a_rebuild()


def test_a_final_with_real_cards_waits_for_approval(league, final, act, five, cast, clock, visit):
    league.approves_scores = True
    league.save()
    present = [player.pk for player in five[1:]]
    act("league_final_sheet", present=present)
    assert "already under way" in act("league_final_sheet", present=present)
    sheet = GameSession.objects.get(source="scored")
    page = visit(cast.ann).get(reverse("sheet", args=[sheet.pk])).text
    assert ("The final, " in page, "Game night, " in page) == (True, False)
    for number in (1, 2, 3):
        enter_round(sheet, number, order(sheet, "Dan", "Bob", "Cat", "Eve"))
    end_early(sheet)
    clock(7, 1)
    assert champions(league) == []
    rule(sheet, Ruling.Kind.APPROVE, cast.ann)
    assert champions(league) == ["Dan"]


def test_an_organiser_says_which_of_the_nights_sessions_was_the_final(league, final, act, cast):
    session = played(league, [cast.cat, cast.ann, cast.bob, cast.dan], at=final.night.starts_at)
    older = GameSession.objects.get(started_at=MONDAY)
    assert "Only a session of" in act("league_final_session", session=older.pk, is_final=1)
    act("league_final_session", session=session.pk, is_final=1)
    assert (champions(league), table(league, season=1)) == (["Cat"], [])
    assert "Make this the final" in act("league_final_session", session=session.pk, is_final=0)
    assert (champions(league), len(table(league, season=1))) == ([], 4)


@pytest.mark.django_db(transaction=True)
def test_a_title_survives_a_merge(league, final, cast, make_player, clock):
    play(final, [cast.cat, cast.ann, cast.bob, cast.dan])
    clock(6, 9)
    sweep()
    merge_players(cast.cat, make_player("Kit"))
    assert champions(league) == ["Kit"]


def test_a_result_that_is_being_counted_decides_who_plays(league, act, five, cast, clock):
    act("league_final", **PLAN | {"day": "2025-05-30", "seats_itself": "on"})
    now = clock(5, 30, 20)
    sweep()
    for player in five:
        check_in(Final.objects.get().night, player)
    played(league, [cast.eve, *five[:4]], at=now - timedelta(minutes=30), settle=False)
    seat_nights()
    assert "brought up to date" in act("league_final_sheet", present=[each.pk for each in five])
    sweep()
    seat_nights()
    assert {each.player.name for each in Finalist.objects.all()} == {"Ann", "Bob", "Eve", "Cat"}


@pytest.mark.parametrize("route", ["league_final_waive", "league_final_remove"])
def test_members_hear_once_that_the_standings_decide(final, act, cast, route):
    act(route)
    act(route)
    assert told(cast.cat)[1:] == ["The standings now decide Season 1, with no final"]


def test_a_final_is_told_by_itself_and_gives_its_night_no_points(final, cast, clock, browse):
    play(final, [cast.cat, cast.ann, cast.bob, cast.dan])
    clock(6, 2, 22)
    sweep()
    make_recaps()
    assert told(cast.dan)[1:] == ["Cat wins the final", "Cat is champion of Season 1"]
    assert "The night’s ranking" not in words(browse(cast.dan, final.night.get_absolute_url()))


def test_a_season_whose_final_lapsed_has_its_recap_told(final, cast, clock):
    clock(6, 10)
    sweep()
    make_recaps()
    assert told(cast.dan)[-1] == "Ann is champion of Season 1"


def test_a_recap_keeps_the_final_and_the_standings_apart(league, final, cast, visit):
    play(final, [cast.cat, cast.ann, cast.bob, cast.dan])
    sweep()
    lines = lines_at(visit(cast.dan), recap_of(league, final.season))
    assert lines[1:3] == ["Cat is champion of Season 1", "Won the title in the final."]
    assert lines[4:7] == ["Standings", "1. Ann (10.00)", "2. Bob (7.50)"]


def test_a_finals_page_and_reminder_call_it_the_final(act, cast, clock):
    assert "President night" not in act("league_final", **PLAN)
    clock(6, 2, 19)
    send_reminders()
    assert told(cast.cat)[-1] == "The final of Season 1 is coming up"


@pytest.mark.parametrize(("hand_size", "seats"), [(None, 5), (13, 4)])
def test_a_shared_rank_widens_a_final_only_as_far_as_the_pack_goes_round(
    league, five, final, hand_size, seats
):
    set_table_rules(league, "president", Setup({"hand_size": hand_size}))
    final.season.standings.filter(player__in=five[3:]).update(rank=4)
    assert len(line_up(Final.objects.get(), [each.pk for each in five])) == seats
