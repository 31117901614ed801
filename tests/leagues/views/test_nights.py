from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from accounts.models import Player
from games.models import GameSession
from leagues import tasks
from leagues.actions import members, nights, tables
from leagues.feeds import feed_token
from leagues.models import GameNight
from tests.forms import form_on
from tests.guards.world import browser_of
from tests.leagues.evenings import found, played


def planned(league, ahead=timedelta(minutes=10), game="president", **options):
    start = timezone.now() + ahead
    return nights.schedule(league, game, start.date(), start.time(), **options)


def act(client, night, action, **fields):
    return client.post(reverse(f"night_{action}", args=[night.league.slug, night.pk]), fields)


def crowd(league, make_player, size):
    people = [make_player(f"P{n}") for n in range(size)]
    for player in people:
        members.join(league, player)
    return people


def test_a_weekly_night_keeps_its_time_when_the_clocks_change(cast, monkeypatch):
    now = datetime(2025, 3, 19, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)
    league = found(cast.ann, time_zone="Europe/London")
    nights.schedule(league, "president", date(2025, 3, 20), time(20), weekly=True)
    assert [night.starts_at.hour for night in league.nights.ahead()] == [20, 20, 19, 19, 19]
    now += timedelta(weeks=2)
    tasks.keep_calendar()
    assert league.nights.ahead().count() == 5


def test_one_night_or_all_later_ones_can_be_cancelled(league, cast, visit):
    planned(league, weekly=True)
    first, second, third, fourth, _ = league.nights.ahead()
    act(visit(cast.bob), second, "cancel")
    act(visit(cast.bob), fourth, "cancel", later="")
    assert list(league.nights.ahead()) == [first, third]
    assert not league.nights.filter(continues=True).exists()


def test_an_organiser_plans_a_night_but_not_in_the_past(league, cast, visit):
    url, fields = (
        reverse("league_schedule", args=[league.slug]),
        {"game": "abroasta", "at": "20:00"},
    )
    assert "has passed" in visit(cast.bob).post(url, fields | {"day": "2020-01-01"}).text
    visit(cast.bob).post(url, fields | {"day": "2150-01-01"})
    assert GameNight.objects.get().starts_at == datetime(2150, 1, 1, 20, tzinfo=UTC)


def test_members_answer_and_are_reminded_once_unless_they_said_no(
    league, cast, visit, settings, mailoutbox
):
    settings.MAIL_IS_SET_UP = True
    for player in (cast.bob, cast.cat, cast.dan, cast.eve):
        Player.objects.filter(pk=player.pk).update(email=f"{player.username}@example.org")
    planned(league, timedelta(days=3), tell=False)
    night = planned(league, timedelta(hours=20), tell=False)
    act(visit(cast.cat), night, "answer", coming="yes")
    act(visit(cast.dan), night, "answer", coming="no")
    tasks.keep_calendar()
    tasks.keep_calendar()
    assert sorted(mail.to for mail in mailoutbox) == [["bob@example.org"], ["cat@example.org"]]
    assert night.get_absolute_url() in mailoutbox[0].body
    home = visit(cast.ann).get(league.get_absolute_url()).text
    assert "less than a day away" in home
    assert "1 coming" in home
    assert "Game night is coming up" in visit(cast.ann).get("/").text


def test_the_calendar_feed_needs_no_login_and_dies_with_the_membership(league, cast, visit):
    night = planned(league, note="Mine; bring chairs,\r\nEND:VEVENT")
    membership = cast.cat.memberships.get()
    url = reverse("calendar", args=[feed_token(membership)])
    [event] = Calendar.from_ical(visit().get(url).content).events
    assert event.start == night.starts_at.replace(microsecond=0)
    assert event["description"] == "Mine; bring chairs,\nEND:VEVENT"
    assert (
        visit().get(url.replace(f"/{membership.pk}.", f"/{membership.pk - 1}.")).status_code == 404
    )
    members.leave(league, membership)
    assert visit().get(url).status_code == 404


def test_check_in_opens_only_on_the_night(league, cast, visit):
    night = planned(league, timedelta(hours=2))
    act(visit(cast.cat), night, "check_in")
    assert not night.replies.exists()


def test_one_button_makes_tables_and_takes_everyone_there(league, cast, visit, make_player):
    night, waiting = planned(league), visit(cast.cat)
    for player in [cast.bob, cast.cat, *crowd(league, make_player, 9)]:
        tables.check_in(night, player)
    seen = {"Seen-Stamp": waiting.get(night.get_absolute_url()).context["stamp"]}
    assert waiting.get(night.get_absolute_url(), headers=seen).status_code == 204

    organiser = visit(cast.bob)
    assert act(organiser, night, "seat").url == cast.bob.seats.get().session.get_absolute_url()
    act(organiser, night, "seat")
    assert sorted(table.headcount for table in tables.open_tables(league)) == [5, 6]
    assert all(table.seats.filter(player=table.host) for table in GameSession.objects.all())
    sent = waiting.get(night.get_absolute_url(), headers=seen)
    assert sent["HX-Redirect"] == cast.cat.seats.get().session.get_absolute_url()


def test_splitting_by_rating_seats_the_strongest_together(league, cast, make_player):
    people = crowd(league, make_player, 10)
    played(league, people, at=timezone.now())
    night = planned(league)
    for player in people:
        tables.check_in(night, player)
    top, _ = tables.seat_night(night, by_rating=True)
    assert {seat.player for seat in top.seats.all()} == set(people[:5])


def test_too_few_for_a_table_is_explained(league, cast, visit):
    night, organiser = planned(league), visit(cast.bob)
    act(organiser, night, "check_in")
    assert "seats 4 to 16" in organiser.get(act(organiser, night, "seat").url).text
    assert not GameSession.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_latecomer_is_sent_to_the_smallest_table(league, cast, visit, make_player):
    night = planned(league)
    for player in crowd(league, make_player, 9):
        tables.check_in(night, player)
    smallest = min(tables.seat_night(night, by_rating=False), key=lambda table: table.seats.count())
    assert act(visit(cast.cat), night, "check_in").url == smallest.get_absolute_url()
    assert cast.cat.seats.get().session == smallest


def test_a_league_with_no_nights_has_a_valid_calendar(league, cast, visit):
    url = reverse("calendar", args=[feed_token(cast.cat.memberships.get())])
    calendar = Calendar.from_ical(visit().get(url).content)
    # RFC 5545 asks for at least one component.
    assert ([each.name for each in calendar.subcomponents], calendar.events) == (["VTIMEZONE"], [])


@pytest.mark.parametrize("page", ["/", "/leagues/kitchen-table/", None])
def test_someone_can_still_say_no_once_check_in_is_open(league, cast, visit, page):
    night = planned(league)
    nights.answer(night, cast.cat, coming=True)
    form_on(visit(cast.cat), page or night.get_absolute_url(), "I can’t").send()
    assert night.replies.get().coming is False


def test_logging_in_keeps_a_check_in(league, cast):
    night, guest = planned(league), members.join(league, Player.without_account("Gus")).player
    nights.answer(night, cast.cat, coming=False)
    cast.cat.set_password("correct horse")
    cast.cat.save()
    phone = browser_of(guest)
    act(phone, night, "check_in")
    phone.post("/accounts/login/", {"login": "cat", "password": "correct horse"})
    assert "You are checked in" in phone.get(night.get_absolute_url()).text
    assert night.replies.get().player == cast.cat
