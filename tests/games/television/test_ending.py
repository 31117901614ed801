"""A paired television's socket, and all that closes it."""

import pytest
from django.test import Client

from accounts import limits
from accounts.deletion import delete_account
from accounts.guests import SESSION_KEY
from accounts.models import Player
from games.models import GameSession
from games.tables import open_table
from leagues.actions.members import join
from tests.forms import form_on
from tests.games.television.room import screens_page

RELOAD = 4001

pytestmark = pytest.mark.usefixtures("venue")


@pytest.fixture
def wire(socket, television, phone, table):
    television.pair(phone, table)
    wire = socket(television, table, "paired/")
    assert wire.signal("ping")
    return wire


def end(socket, client, session):
    host = socket(client, session)
    host.send(do="end")
    assert host.is_open()
    host.venue.wait_until(lambda: GameSession.objects.get(pk=session.pk).ended_at)


def test_it_watches_one_table_and_holds_no_seat(wire, socket, television, table, league, cast):
    wire.send(do="sit")
    assert "only watches" in wire.signal("refused")["text"]
    other = open_table("president", cast.cat, club=league.club)
    assert not socket(television, other, "paired/").accepted
    assert not socket(television, table).accepted
    assert not socket(Client(), table, "paired/").accepted
    assert television.get(f"/t/{table.code}/awards/").status_code == 200


def test_wrong_guesses_on_its_network_do_not_shut_it_out(wire, socket, television, table):
    for _ in range(limits.MISSES.most):
        limits.MISSES.count("127.0.0.1")
    assert socket(television, table, "paired/").accepted


def test_stopping_it_closes_the_socket(wire, socket, television, phone, table):
    form_on(phone, screens_page(table), "Stop showing").send()
    assert wire.close_code() == RELOAD
    assert not socket(television, table, "paired/").accepted
    assert television.code()


def test_stopping_works_at_a_table_that_anyone_may_watch(socket, television, phone, cast):
    session = open_table("president", cast.cat)
    television.pair(phone, session)
    wire = socket(television, session, "paired/")
    form_on(phone, screens_page(session), "Stop showing").send()
    assert wire.close_code() == RELOAD
    assert television.code()


def test_moving_it_to_another_game_closes_the_socket(wire, phone, sheet):
    form_on(phone, screens_page(sheet), "Show this game instead").send()
    assert wire.close_code() == RELOAD


def test_leaving_the_league_ends_it_for_good(wire, television, phone, league, cast):
    phone.post(f"/leagues/{league.slug}/leave/")
    assert wire.close_code() == RELOAD
    join(league, cast.cat)
    assert television.code()


def test_being_removed_from_the_table_ends_it(wire, socket, television, visit, cast, table):
    socket(visit(cast.ann), table).send(do="remove", seat=2, name="Cat")
    assert wire.close_code() == RELOAD
    assert television.code()


def test_a_suspension_ends_it_for_good(wire, television, cast):
    cast.cat.is_active = False
    cast.cat.save()
    assert wire.close_code() == RELOAD
    cast.cat.is_active = True
    cast.cat.save()
    assert television.code()


def test_deleting_the_account_ends_it(wire, television, cast):
    delete_account(cast.cat)
    assert wire.close_code() == RELOAD
    assert television.code()


def test_logging_out_on_the_phone_does_not(wire, television, phone, table):
    phone.post("/accounts/logout/")
    assert wire.is_open()
    assert television.showing() == table


def test_an_onlookers_ends_when_the_league_turns_private(socket, television, visit, cast, table):
    table.club.is_public = True
    table.club.save()
    television.pair(visit(cast.eve), table)
    wire = socket(television, table, "paired/")
    table.club.is_public = False
    table.club.save()
    assert wire.close_code() == RELOAD
    assert television.code()


def test_a_guest_who_signs_up_keeps_their_television(television, league, table):
    guest, phone = Player.without_account("Gus"), Client()
    join(league, guest)
    session = phone.session
    session[SESSION_KEY] = guest.pk
    session.save()
    television.pair(phone, table)
    phone.post("/accounts/signup/", {"username": "gus", "password1": "a long way from the deck"})
    assert not Player.objects.filter(pk=guest.pk).exists()
    assert television.showing() == table
    form_on(phone, "/televisions/", "Stop showing").send()
    assert television.code()


def test_it_follows_rematches_until_its_member_is_removed_from_one(
    wire, socket, television, visit, cast, table
):
    ann = visit(cast.ann)
    end(socket, ann, table)
    ann.post(f"/t/{table.code}/rematch/")
    rematch = GameSession.objects.get(pk=table.pk).rematch
    assert television.showing() == rematch
    next_wire = socket(television, rematch, "paired/")
    assert next_wire.signal("ping")
    cat = socket(visit(cast.cat), rematch)
    cat.send(do="sit")
    seats = rematch.seats.filter(player=cast.cat, state="seated")
    cat.venue.wait_until(lambda: cat.is_open() and seats.exists())
    seat = seats.get()
    socket(ann, rematch).send(do="remove", seat=seat.number, name="Cat")
    assert next_wire.close_code() == RELOAD
    assert television.code()
