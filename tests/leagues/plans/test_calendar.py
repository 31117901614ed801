from datetime import timedelta

import pytest
from django.urls import reverse
from icalendar import Calendar

from games.models import Club
from leagues.actions import nights
from leagues.feeds import feed_token
from tests.leagues.plans.organising import change
from tests.pseudo_language import widened


@pytest.fixture
def fetch(league, cast, visit):
    url = reverse("calendar", args=[feed_token(cast.cat.memberships.get())])
    return lambda: visit().get(url)


@pytest.fixture
def events(fetch):
    return lambda: Calendar.from_ical(fetch().content).events


def test_an_event_has_an_alarm_the_place_and_the_call(plan, fetch, events):
    plan(place="Attic, top floor", call_link="https://example.org/j?a=1,2;b", note="Snacks")
    [event] = events()
    assert event["location"] == "Attic, top floor"
    assert event["description"] == "Snacks\nJoin the call: https://example.org/j?a=1,2;b"
    [alarm] = event.walk("VALARM")
    assert (alarm["action"], alarm["trigger"].dt) == ("DISPLAY", -timedelta(hours=1))
    lines = fetch().text.splitlines()
    assert "CONFERENCE;VALUE=URI:https://example.org/j?a=1,2;b" in lines
    assert "REFRESH-INTERVAL;VALUE=DURATION:PT1H" in lines


def test_a_moved_night_is_a_later_revision_of_the_same_event(plan, bob, events, clock):
    night = plan()
    [before] = events()
    clock.now += timedelta(hours=1)
    assert events() == [before]
    change(bob, night, day="2025-03-08")
    [after] = events()
    assert (after["uid"], after["sequence"], after.start.day) == (before["uid"], 1, 8)
    assert after["last-modified"].dt == after["dtstamp"].dt == clock.now


def test_nights_from_before_an_upgrade_keep_their_uids(league, plan, bob, events, clock):
    first = plan(weekly=True)
    league.nights.update(uid="")
    released = [f"{night.series}-{night.day}" for night in league.nights.ahead()]
    change(bob, first, day="2025-03-13", scope="later")
    change(bob, league.nights.ahead()[1], day="2025-03-29")
    clock.now += timedelta(weeks=2)
    nights.extend_weekly_nights()
    uids = [str(event["uid"]) for event in events()]
    assert set(released) < set(uids)
    assert len(set(uids)) == len(uids)


def test_a_cancelled_night_rings_no_alarm(plan, events):
    nights.cancel(night := plan())
    [event] = events()
    assert (event["status"], event["sequence"], event.walk("VALARM")) == ("CANCELLED", 1, [])
    nights.restore(night)
    assert [(each["status"], each["sequence"]) for each in events()] == [("CONFIRMED", 2)]


def test_archiving_calls_off_what_is_to_come_and_deleting_ends_the_feed(
    league, plan, fetch, events, clock
):
    plan(weekly=True)
    clock.now += timedelta(days=3)
    Club.objects.update(archived_at=clock.now)
    nights.revise_calendar(league)
    states = [(each["status"], each["sequence"]) for each in events()]
    assert states == [("CONFIRMED", 0), *[("CANCELLED", 1)] * 4]
    Club.objects.update(deleted_at=clock.now)
    assert fetch().status_code == 404


def test_the_feed_is_in_its_members_language_unless_its_address_names_one(
    plan, cast, fetch, events, visit, pseudo_language
):
    plan()
    cast.cat.language = pseudo_language
    cast.cat.save()
    assert events()[0]["summary"].startswith(widened("President"))
    named = visit().get(fetch().request["PATH_INFO"], {"language": "en-gb"})
    assert "SUMMARY:President: Kitchen Table" in named.text
