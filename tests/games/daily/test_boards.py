import re
from fractions import Fraction

from django.test import Client

from games.daily.boards import scores_on, streak_of
from games.daily.matchpoints import Share, share
from leagues.actions.leagues import create_league


def percents(*attempts):
    scores = scores_on(attempts[0].deals)
    return [scores[each.session_id].percent for each in attempts]


def board(page):
    rows = page.text.split("<tbody>")[-1].split("</tbody>")[0].split("</tr>")[:-1]
    return [" ".join(re.sub(r"<[^>]*>", " ", row).split()) for row in rows]


def test_a_point_for_each_player_beaten_and_half_for_a_tie():
    assert share(2, [1, 2, 3, 4]) == Share(Fraction(5, 2), 4)
    assert (share(2, [1, 2, 3, 4]) + share(1, [2])).percent == 70
    assert share(1, []).percent is None


def test_each_is_scored_against_all_the_others_and_the_expert(attempt):
    expert = attempt(None, [1, 2, 2, 1, 3])
    north, east = attempt("North", [1, 1, 3, 2, 3]), attempt("East", [4, 2, 3, 4, 1])
    # Of ten points: 1½ + ½ + 2 + 2 + ½, 1½ + 2 + ½ + 1 + ½, and 0 + ½ + ½ + 0 + 2.
    assert percents(expert, north, east) == [65, 55, 30]


def test_a_deal_that_was_given_up_scores_nothing_and_gives_nobody_a_point(attempt):
    expert, north = attempt(None, [2] * 5), attempt("North", [1, 1])
    assert percents(expert, north) == [0, 40]


def test_an_attempt_counts_once_it_is_over_or_its_day_is(attempt, move_clock):
    expert, north = attempt(None, [2] * 5), attempt("North", [1, 1], ended=False)
    assert north.session_id not in scores_on(expert.deals)
    move_clock(days=1)
    assert percents(north) == [40]


def test_a_deal_finished_once_anyone_can_look_it_up_does_not_count(attempt, move_clock):
    attempt(None, [2] * 5)
    north = attempt("North", [1] * 5)
    late = north.deals.day_ends_at.replace(minute=15)
    north.session.rounds.filter(number=5).update(finished_at=late)
    move_clock(days=1)
    assert percents(north) == [80]
    assert streak_of(north.player) == 0


def test_a_streak_is_of_whole_days_and_survives_until_a_day_is_missed(
    attempt, make_player, move_clock
):
    player, streaks = make_player("North"), []
    for places in ([1] * 5, [4] * 5, [1], [1] * 5, None, None):
        if places:
            attempt(player, places)
        streaks.append(streak_of(player))
        move_clock(days=1)
    assert streaks == [1, 2, 2, 1, 1, 0]


def test_a_streak_outlasts_midnight_while_the_day_can_be_finished(attempt, move_clock):
    player = attempt("North", [1] * 5).player
    move_clock(days=1, hours=12, minutes=5)
    assert streak_of(player) == 1
    move_clock(minutes=15)
    assert streak_of(player) == 0


def test_the_board_ranks_ties_together_and_shows_places_to_those_who_have_finished(attempt, visit):
    attempt(None, [2] * 5)
    north, _ = attempt("North", [1] * 5), attempt("<b>East", [2] * 5)
    assert board(Client().get("/daily/")) == [
        "1 North 100.0%",
        "2 The expert 25.0%",
        "2 &lt;b&gt;East 25.0%",
    ]
    assert board(visit(north.player).get("/daily/"))[0] == "1 North 100.0% 1st 1st 1st 1st 1st"


def test_the_line_to_share_names_no_card_and_no_place(attempt, visit):
    attempt(None, [2] * 5)
    page = visit(attempt("North", [1, 2, 3, 1, 1]).player).get("/daily/").text
    assert re.search(r'data-copy="(.*?)"', page)[1] == (
        "Card Night’s daily deal, 9 Mar 2027: 70.0%. Against the expert: ▲=▼▲▲ "
        "http://testserver/daily/"
    )


def test_the_deals_points_add_up_on_the_page(attempt, visit):
    attempt(None, [2] * 5)
    attempt("East", [3])
    page = visit(attempt("North", [2, 1, 3, 3, 3]).player).get("/daily/").text
    points = re.findall(r"([\d.]+ of \d+)\s*</td>", page)
    assert points == ["1.5 of 2", "1 of 1", "0 of 1", "0 of 1", "0 of 1", "2.5 of 6"]


def test_a_long_board_keeps_the_reader_and_costs_no_more_queries(
    attempt, visit, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr("games.daily.pages.ROWS_SHOWN", 3)
    for number in range(20):
        attempt(f"Seat {number}", [1] * 5)
    attempt(None, [2] * 5)
    browser = visit(attempt("North", [4] * 5).player)
    with django_assert_max_num_queries(18):
        rows = board(browser.get("/daily/"))
    assert [row.split()[:2] for row in rows[3:]] == [["21", "The"], ["22", "North"]]


def test_a_leagues_board_has_its_members_and_is_as_private_as_the_league(attempt, visit):
    attempt(None, [2] * 5)
    north, east = attempt("North", [3] * 5), attempt("East", [1] * 5)
    address = f"/leagues/{create_league(north.player, 'Tuesdays').slug}/daily/"
    assert address in visit(north.player).get("/daily/").text
    rows = board(visit(north.player).get(address))
    assert [row.split("%")[0] for row in rows] == ["1 The expert 50.0", "2 North 0.0"]
    assert visit(east.player).get(address).status_code == 404


def test_where_strangers_do_not_meet_the_board_has_only_those_who_share_a_league(
    attempt, visit, settings
):
    settings.PUBLIC_PLAY = False
    north, east, south = (attempt(name, [1] * 5) for name in ("North", "East", "South"))
    create_league(north.player, "Tuesdays").club.memberships.create(player=east.player)
    browser = visit(north.player)
    assert [row.split()[1] for row in board(browser.get("/daily/"))] == ["North", "East"]
    assert browser.get(f"/sessions/{south.session_id}/").status_code == 404


def test_a_suspended_player_is_not_listed(attempt):
    attempt("North", [1] * 5)
    east = attempt("East", [2] * 5).player
    east.is_active = False
    east.save()
    assert board(Client().get("/daily/")) == ["1 North 100.0%"]


def test_past_days_are_linked_and_days_to_come_do_not_exist(attempt, move_clock):
    attempt("North", [1] * 5)
    move_clock(days=3)
    assert 'href="/daily/2027-03-09/"' in Client().get("/daily/").text
    past = Client().get("/daily/2027-03-09/").text
    assert "North" in past
    assert 'href="/daily/2027-03-12/"' in past
    for day in ("2027-03-13", "2027-02-30", "9999-12-31"):
        assert Client().get(f"/daily/{day}/").status_code == 404
