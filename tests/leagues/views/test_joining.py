import pytest
from django.urls import reverse

from accounts.merging import merge_players
from accounts.models import Player
from games.models import Club, GameSession, Membership
from games.tables import open_table
from leagues import tasks
from leagues.models import League
from tests.leagues.evenings import played, table

NEW = {"name": "Thursday Club", "is_public": "False", "time_zone": "Europe/London"}


def roles(league):
    return {each.player.name: each.role for each in league.club.memberships.all()}


def test_a_new_league_has_its_owner_and_an_open_season(cast, visit):
    page = visit(cast.eve).post(reverse("new_league"), NEW, follow=True)
    league = League.objects.get()
    season = league.seasons.get()
    assert "No results yet" in page.text
    assert roles(league) == {"Eve": "owner"}
    assert season.starts_on <= league.today() < season.ends_on


@pytest.mark.parametrize("name", ["Kitchen Table", "new", "麻雀"])
def test_any_name_gets_an_address_of_its_own(league, cast, visit, name):
    page = visit(cast.eve).post(reverse("new_league"), NEW | {"name": name}, follow=True)
    assert page.context["league"] == League.objects.exclude(pk=league.pk).get()


def test_a_table_becomes_a_league_with_its_session_counted(cast, visit):
    session = played(
        None, [cast.bob, "Bot", cast.ann, cast.cat], status="ended_early", turn_seconds=15
    )
    url = reverse("league_from_table", args=[session.pk])
    assert url in visit(cast.ann).get(reverse("session", args=[session.pk])).text
    assert visit(cast.eve).post(url, NEW).status_code == 404
    visit(cast.ann).post(url, NEW)
    tasks.catch_up()
    league = League.objects.get()
    assert roles(league) == {"Ann": "owner", "Bob": "member", "Cat": "member"}
    assert table(league) == [(1, "Bob", 10), (2, "Ann", 5), (3, "Cat", 0)]
    assert league.club.table_settings["president"]["turn_seconds"] == 15
    assert not cast.ann.ledger.tallies.exists()
    tasks.keep_calendar()
    assert league.seasons.count() == 1
    assert visit(cast.bob).post(url, NEW).url == league.get_absolute_url()


def test_a_public_league_can_be_found_and_joined(league, cast, visit):
    Club.objects.update(is_public=True)
    client = visit(cast.eve)
    assert league.name in client.get(reverse("leagues"), {"q": "kitchen"}).text
    assert league.name not in client.get(reverse("leagues"), {"q": "attic"}).text
    client.post(reverse("league_join", args=[league.slug]))
    assert roles(league)["Eve"] == "member"


def test_a_guest_accepts_an_invitation_until_it_is_revoked(league, cast, visit):
    organiser = visit(cast.bob)
    organiser.post(reverse("league_invite", args=[league.slug]))
    invitation = league.invitations.get()
    link = invitation.get_absolute_url()
    assert link in organiser.get(reverse("league_members", args=[league.slug])).text
    assert link not in visit(cast.cat).get(reverse("league_members", args=[league.slug])).text
    assert "required" in visit().post(link, {"name": " "}).text
    assert "Welcome to Kitchen Table" in visit().post(link, {"name": "Gus"}, follow=True).text
    organiser.post(reverse("league_revoke", args=[league.slug, invitation.pk]))
    assert visit().post(link, {"name": "Hal"}).status_code == 404
    assert set(roles(league)) == {"Ann", "Bob", "Cat", "Dan", "Gus"}


def test_a_guest_who_logs_in_keeps_their_membership_and_results(league, cast):
    guest = Player.without_account("Gus")
    Membership.objects.create(club=league.club, player=guest)
    guest.memberships.update(joined_at=cast.ann.memberships.get().joined_at)
    played(league, [guest, cast.ann])
    merge_players(guest, cast.eve)
    tasks.catch_up()
    assert table(league) == [(1, "Eve", 10), (2, "Ann", 0)]
    assert "Gus" not in roles(league)
    assert cast.ann.tallies.get().totals().against(cast.eve.pk).behind == 1


def test_someone_removed_may_come_back_but_someone_banned_may_not(league, cast, visit):
    link, organiser = league.invitations.create().get_absolute_url(), visit(cast.bob)
    organiser.post(reverse("league_remove", args=[league.slug, cast.cat.pk]))
    organiser.post(reverse("league_remove", args=[league.slug, cast.dan.pk]), {"ban": ""})
    visit(cast.cat).post(link)
    assert "Join the league" not in visit(cast.dan).get(link).text
    assert "banned you" in visit(cast.dan).post(link).text
    assert set(roles(league)) == {"Ann", "Bob", "Cat"}
    organiser.post(reverse("league_lift_ban", args=[league.slug, cast.dan.pk]))
    visit(cast.dan).post(link)
    assert "Dan" in roles(league)


def test_the_owner_can_leave_only_after_handing_over(league, cast, visit):
    owner, leave = visit(cast.ann), reverse("league_leave", args=[league.slug])
    assert "Hand the league" in owner.post(leave, follow=True).text
    owner.post(reverse("league_set_role", args=[league.slug, cast.cat.pk]), {"role": "owner"})
    assert (roles(league)["Ann"], roles(league)["Cat"]) == ("organiser", "owner")
    owner.post(leave)
    assert owner.get(league.get_absolute_url()).status_code == 404


def test_one_tap_opens_a_table_with_the_leagues_rules(league, cast, visit):
    rules = reverse("league_table_rules", args=[league.slug, "abroasta"])
    visit(cast.bob).post(rules, {"limit": 50, "four_of_clubs": "hand"})
    member, url = visit(cast.cat), reverse("league_open_table", args=[league.slug, "abroasta"])
    assert member.post(url).url == member.post(url).url
    session = GameSession.objects.get()
    assert (session.club, session.options["limit"]) == (league.club, 50)
    assert session.get_absolute_url() in visit(cast.dan).get(league.get_absolute_url()).text


def test_a_result_is_voided_and_restored_with_reasons_that_members_see(league, cast, four, visit):
    Club.objects.update(is_public=True)
    session, organiser = played(league, four), visit(cast.bob)
    url, page = (
        reverse("league_ruling", args=[league.slug, session.pk]),
        reverse("session", args=[session.pk]),
    )
    assert "Give a reason" in organiser.post(url, {"kind": "void"}, follow=True).text
    organiser.post(url, {"kind": "void", "reason": "Dan’s phone died"})
    tasks.catch_up()
    assert table(league) == []
    assert "Dan’s phone died" in visit(cast.cat).get(page).text
    assert "Dan’s phone died" not in visit(cast.eve).get(page).text
    organiser.post(url, {"kind": "restore", "reason": "It had not"})
    tasks.catch_up()
    assert len(table(league)) == 4


@pytest.mark.django_db(transaction=True)
def test_whoever_leaves_or_is_banned_loses_their_seat_at_the_leagues_tables(league, cast, visit):
    ours = open_table("president", cast.ann, club=league.club, others=[cast.cat, cast.dan])
    elsewhere = open_table("president", cast.eve, others=[cast.dan])
    visit(cast.bob).post(reverse("league_remove", args=[league.slug, cast.dan.pk]), {"ban": ""})
    visit(cast.cat).post(reverse("league_leave", args=[league.slug]))
    tables = GameSession.objects.open()
    assert list(tables.seating(cast.ann)) == [ours]
    assert list(tables.seating(cast.dan)) == [elsewhere]
    assert not tables.seating(cast.cat)


@pytest.mark.parametrize(
    ("route", "status"),
    [("league_remove", 404), ("league_set_role", 404), ("league_lift_ban", 302)],
)
def test_a_number_too_big_for_the_database_is_nobody(league, cast, visit, route, status):
    assert visit(cast.ann).post(reverse(route, args=[league.slug, 10**30])).status_code == status
