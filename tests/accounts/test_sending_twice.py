"""The one mechanism by which a form that is sent twice is carried out once."""

import asyncio
import re
import threading
from copy import deepcopy
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlencode

import pytest
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from django.test import Client
from django.utils import timezone

from accounts import repeats
from accounts.models import Player, Receipt
from config.asgi import pages
from games.models import GameSession
from games.tasks import clear_away
from leagues.claims.names import add_names
from leagues.models import League
from leagues.views import leagues as league_views
from tests.forms import Form, form_in, form_on, words_of
from tests.leagues.conftest import cast, four, league  # noqa: F401

pytestmark = pytest.mark.django_db


@pytest.fixture
def new_league(visit, make_player):
    form = form_on(visit(make_player("Owner")), "/leagues/new/", "Start the league")
    form.fields["name"] = "Thursday Club"
    return form


@pytest.fixture
def held_up(monkeypatch):
    """Stops the making of a league half way, until the test lets it go on."""
    reached, go_on, create = threading.Event(), threading.Event(), league_views.create_league

    def slowly(*args, **kwargs):
        reached.set()
        assert go_on.wait(30)
        return create(*args, **kwargs)

    monkeypatch.setattr(league_views, "create_league", slowly)
    return reached, go_on


def test_every_form_that_posts_carries_a_key():
    for path in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"):
        text = path.read_text()
        assert "{% csrf_token %}" not in text, path
        for form in re.findall(r'<form[^>]*method="post".*?</form>', text, re.DOTALL):
            assert "{% form_tokens %}" in form or "{% include" in form, path


def test_a_double_tap_makes_one_league_and_says_so(new_league):
    before = deepcopy(new_league.client.cookies)
    new_league.send(follow=False)
    new_league.client.cookies = before
    assert "Your league is ready" in new_league.send().text
    assert League.objects.count() == 1


def test_back_and_the_same_tap_says_that_nothing_more_was_done(new_league, move_clock):
    new_league.send()
    move_clock(days=3)
    page = new_league.send()
    assert page.context["league"] == League.objects.get()
    assert "already sent that" in page.text
    assert "Your league is ready" not in page.text


def test_back_and_another_name_makes_another_league(new_league):
    new_league.send()
    new_league.send(name="Friday Club")
    assert League.objects.count() == 2


def test_a_post_without_a_key_is_carried_out_each_time(new_league):
    for _ in range(2):
        new_league.send(once=None)
    assert League.objects.count() == 2


def test_a_form_that_came_back_with_errors_can_be_sent_again(visit, cast, league):  # noqa: F811
    form = form_on(visit(cast.bob), f"/leagues/{league.slug}/names/", "Add the member")
    assert "already a member" in form.send(name="Dan").text
    Player.objects.filter(pk=cast.dan.pk).update(display_name="Danny")
    assert "Dan is now a member" in form.send().text


def test_a_corrected_file_of_the_same_name_and_size_is_no_repeat(visit, cast, league):  # noqa: F811
    page = visit(cast.bob).get(f"/leagues/{league.slug}/imports/")
    key = re.search(r'name="once" value="(.+?)"', page.text)[1]
    form = Form(page.client, page.request["PATH_INFO"], {"once": key})
    previews = [
        form.send(
            False, file=SimpleUploadedFile("r.csv", b"date,game,Ann,%s\n2025-03-06,Scum,1,2" % n)
        )
        for n in (b"Dna", b"Dna", b"Dan")
    ]
    assert previews[0].url == previews[1].url != previews[2].url


def test_a_newcomer_who_missed_the_first_answer_is_still_one_guest():
    client = Client(enforce_csrf_checks=True)
    form = form_on(client, "/tables/new/", "Open the table")
    before = deepcopy(client.cookies)
    first = form.send(follow=False, name="Gus")
    client.cookies = before
    assert form.send(follow=False).url == first.url
    assert client.get("/").context["me"] == Player.objects.get() == GameSession.objects.get().host


def test_another_browser_with_the_same_form_is_given_no_cookie():
    form = form_on(Client(enforce_csrf_checks=True), "/tables/new/", "Open the table")
    form.send(follow=False, name="Gus")
    form.client = Client(enforce_csrf_checks=True)
    form.send(follow=False)
    assert form.client.get("/").context["me"] is None


def test_a_state_can_be_set_again_from_the_same_page(visit, cast, league, move_clock):  # noqa: F811
    client = visit(cast.eve)
    join = form_on(client, league.invitations.create().get_absolute_url(), "Join the league")
    form_in(client.get(f"{join.send().request['PATH_INFO']}members/"), "Leave").send()
    move_clock(seconds=11)
    join.send()
    assert cast.eve.memberships.exists()


def test_the_last_of_three_quick_taps_stands(visit, cast, league):  # noqa: F811
    soon = timezone.now() + timedelta(days=2)
    night = league.nights.create(game="president", day=soon.date(), time="20:00", starts_at=soon)
    form = form_on(visit(cast.cat), night.get_absolute_url(), "I’m coming")
    for coming in ("yes", "no", "yes"):
        form.send(follow=False, coming=coming)
    assert night.replies.get().coming


@pytest.mark.parametrize(
    ("page", "field"),
    [
        ("/accounts/profile/", "display_name"),
        ("/leagues/kitchen-table/settings/", "about"),
        ("/leagues/kitchen-table/seasons/{season}/", "name"),
    ],
)
def test_an_edit_that_is_sent_again_after_another_is_not_dropped(visit, cast, league, page, field):  # noqa: F811
    client, page = visit(cast.ann), page.format(season=league.seasons.get().pk)
    first = form_on(client, page, "Save")
    first.send(**{field: "One"})
    form_on(client, page, "Save").send(**{field: "Two"})
    assert "(now Two)" in words_of(first.send())


def test_a_refused_form_is_not_remembered_as_done(visit, cast, league, move_clock):  # noqa: F811
    [gus], client = add_names(league, ["Gus"]), visit(cast.bob)
    roll = f"/leagues/{league.slug}/members/"
    client.post(f"{roll}{gus.pk}/remove/")
    restore = form_on(client, roll, "Restore")
    league.departures.update(banned=True)
    assert "Lift the ban first" in restore.send().text
    form_on(client, roll, "Lift the ban").send()
    assert "Gus is a member again" in restore.send().text


def test_an_unread_refusal_does_not_let_the_next_form_through_twice(visit, cast, league):  # noqa: F811
    form = form_on(visit(cast.bob), "/leagues/new/", "Start the league")
    form.client.post(f"/leagues/{league.slug}/take-over/")
    for _ in range(2):
        form.send(follow=False, name="Friday Club")
    assert League.objects.count() == 2


def test_a_form_that_led_to_the_log_in_is_not_remembered_as_done(new_league):
    owner = new_league.client
    new_league.client = Client()
    assert new_league.send(follow=False).url.startswith("/accounts/signup/")
    new_league.client = owner
    assert "Your league is ready" in new_league.send().text


@pytest.mark.django_db(transaction=True)
def test_a_repeat_waits_for_the_first_to_finish(new_league, held_up, monkeypatch):
    reached, go_on = held_up

    def send_first():
        new_league.send(follow=False)
        connections.close_all()

    first = threading.Thread(target=send_first)
    first.start()
    assert reached.wait(30)
    monkeypatch.setattr(repeats.time, "sleep", lambda seconds: (go_on.set(), first.join()))
    assert new_league.send(follow=False).url == League.objects.get().get_absolute_url()


@pytest.mark.django_db(transaction=True)
def test_a_post_is_finished_even_if_its_sender_hangs_up(new_league, held_up):
    reached, go_on = held_up
    cookies = "; ".join(f"{each.key}={each.value}" for each in new_league.client.cookies.values())
    sent = {"host": "testserver", "cookie": cookies}
    sent["content-type"] = "application/x-www-form-urlencoded"
    headers = [(name.encode(), value.encode()) for name, value in sent.items()]
    scope = {"type": "http", "method": "POST", "path": new_league.action, "headers": headers}

    async def hang_up():
        wire = ApplicationCommunicator(pages, scope)
        await wire.send_input(
            {"type": "http.request", "body": urlencode(new_league.fields).encode()}
        )
        assert await asyncio.to_thread(reached.wait, 30)
        await wire.send_input({"type": "http.disconnect"})
        for _ in range(20):
            await asyncio.sleep(0)
        go_on.set()
        await wire.wait(30)

    asyncio.run(hang_up())
    assert Receipt.objects.get().location == League.objects.get().get_absolute_url()


def test_a_post_that_a_crash_cut_short_is_first_awaited_and_then_done_again(
    new_league, move_clock, monkeypatch
):
    monkeypatch.setattr(repeats, "MOST_LOOKS", 2)
    monkeypatch.setattr(repeats, "SECONDS_BETWEEN_LOOKS", 0)
    new_league.send()
    League.objects.get().club.delete()
    Receipt.objects.update(location="")
    assert "still being done" in words_of(new_league.send())
    move_clock(minutes=3)
    assert "Your league is ready" in new_league.send().text


def test_receipts_are_cleared_after_a_month(new_league, move_clock):
    new_league.send()
    for days, left in ((29, 1), (2, 0)):
        move_clock(days=days)
        clear_away()
        assert Receipt.objects.count() == left


def test_a_receipt_soon_forgets_what_its_answer_said(new_league, move_clock):
    new_league.send()
    for minutes, holds_cookies in ((5, True), (10, False)):
        move_clock(minutes=minutes)
        clear_away()
        assert bool(Receipt.objects.get().cookies) == holds_cookies
