"""Avatars go with their players, and a session's page says who won and where it belongs."""

import re
from datetime import time, timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from accounts.models import Player
from games.models import Club, GameSession
from leagues import tasks
from leagues.models import GameNight
from tests.forms import words_of
from tests.leagues.evenings import MONDAY, played
from tests.open_pages import is_outdated

DASHBOARDS = ["", "standings/", "hierarchy/", "rivals/", "records/", "results/"]


def address(session):
    return reverse("session", args=[session.pk])


def trail(page):
    """The addresses that the league-and-night line leads to."""
    line = re.search(r'<nav class="whereabouts".*?</nav>', page.text, re.S)
    return line and re.findall(r'<a href="([^"]*)"', line[0].replace("&amp;", "&"))


def plan(league, starts_at=MONDAY, game="president", **columns):
    return GameNight.objects.create(
        league=league,
        game=game,
        day=starts_at.date(),
        time=time(19),
        starts_at=starts_at,
        **columns,
    )


def test_a_new_avatar_reaches_every_page_at_once(league, cast, four, visit):
    session = played(league, [cast.dan, *four[:3]])
    pages = [league.get_absolute_url() + name for name in DASHBOARDS]
    pages += [address(session), *(f"/players/{who.pk}/" for who in (cast.bob, cast.dan))]
    before = [visit(cast.ann).get(page) for page in pages]
    worn = {who.avatar.figure for who in four}
    figure = next(each for each in ("fox", "owl", "cat", "pig", "dog") if each not in worn)
    chosen = {"display_name": "Dan", "figure": figure, "colour": "wine"}
    assert visit(cast.dan).post(reverse("profile"), chosen).status_code == 302
    assert all(map(is_outdated, before))
    assert [page for page in pages if f'#{figure}"' not in visit(cast.ann).get(page).text] == []


def test_lines_take_their_players_colours_and_those_of_one_colour_differ(league, cast, four, visit):
    Player.objects.update(colour="red")
    Player.objects.filter(pk=cast.bob.pk).update(colour="blue")
    session, home = played(league, four), league.get_absolute_url()
    for page in (f"{home}standings/", f"{home}hierarchy/", address(session)):
        html = visit(cast.ann).get(page).text
        assert re.findall(r'class="stroke hue-([^"]+)"', html) == [
            *("red solid", "blue solid", "red dashed", "red dotted")
        ]


def test_the_rivals_grid_marks_the_readers_row_and_column(league, cast, four, visit):
    played(league, four)
    for reader in (cast.bob, cast.cat):
        html = visit(reader).get(f"{league.get_absolute_url()}rivals/").text
        marked = re.findall(r'<(\w+) data-player="(\d+)"[^>]* class="mine"', html)
        assert marked == [("col", str(reader.pk)), ("tr", str(reader.pk))]


def test_a_podium_ranks_as_the_score_sheet_does_with_ties_and_bots(league, cast, visit):
    session = played(league, [cast.ann, "Otter", cast.bob], ["Otter", cast.ann, cast.bob])
    assert (
        "Ann and Otter shared the win Ann Beat 75% Otter Beat 75% 1st Bob Beat 0% 3rd"
        in words_of(visit(cast.ann).get(address(session)))
    )


@pytest.mark.parametrize(
    "state", [{"status": "abandoned"}, {"status": "playing", "ended_at": None}]
)
def test_nobody_has_won_a_session_that_was_not_played_out(league, cast, four, visit, state):
    session = played(league, four, code="ABCDEF")
    GameSession.objects.update(**state)
    assert 'class="podium"' not in visit(cast.ann).get(address(session)).text


@pytest.mark.parametrize("source", ["live", "scored", "imported"])
def test_a_session_leads_to_its_league_and_to_that_days_results(league, cast, four, visit, source):
    session, client = played(league, four, source=source, settle=False), visit(cast.ann)
    if source == "imported":
        session.seats.update(place=F("number") + 1)
    tasks.settle_session(session.pk)
    another_day = played(league, four, at=MONDAY + timedelta(days=1))
    page = client.get(address(session))
    home, night = trail(page)
    assert "Kitchen Table Night of 3 Mar" in words_of(page)
    assert "Ann won" in words_of(page)
    assert home == league.get_absolute_url()
    assert address(another_day) not in client.get(night).text
    assert address(session) in client.get(night).text


def test_a_planned_night_has_its_sessions_past_midnight_and_is_for_members(
    league, cast, four, visit
):
    plan(league, cancelled=True)
    night = plan(league)
    plan(league, MONDAY + timedelta(hours=1), "abroasta")
    late, next_day = (played(league, four, at=MONDAY + timedelta(hours=n)) for n in (5.5, 12))
    page = visit(cast.cat).get(address(late))
    assert "Game night, 3 Mar" in words_of(page)
    assert trail(page)[1] == night.get_absolute_url()
    assert "Night of 4 Mar" in words_of(visit(cast.cat).get(address(next_day)))
    Club.objects.update(is_public=True)
    outsider = visit(cast.eve)
    links = trail(outsider.get(address(late)))
    assert [outsider.get(link).status_code for link in links] == [200, 200]


def test_someone_who_left_a_private_league_is_not_told_of_it(league, cast, four, visit):
    plan(league)
    session = played(league, four)
    cast.dan.memberships.all().delete()
    page = visit(cast.dan).get(address(session))
    assert (trail(page), "Kitchen" in page.text, "Ann won" in words_of(page)) == (None, False, True)


def test_a_session_outside_any_league_belongs_nowhere(cast, four, visit):
    assert trail(visit(cast.ann).get(address(played(None, four)))) is None
