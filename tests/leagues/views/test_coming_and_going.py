"""Removing, banning and restoring members, and what becomes of a league's ownership."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.deletion import delete_account
from accounts.models import Player
from games.models import Club
from leagues import tasks
from leagues.actions import members
from leagues.claims.names import add_names
from leagues.models import League
from tests.forms import form_in, form_on, words_of
from tests.guards.world import browser_of
from tests.leagues.evenings import found, played, table
from tests.leagues.pages import markup_of

ROLL = "/leagues/kitchen-table/members/"


def removal(player):
    return f"{ROLL}{player.pk}/remove/"


def owner_of(league):
    owner = league.club.memberships.filter(role="owner").first()
    return owner and owner.player.name


def test_remove_ban_and_hand_over_ask_first(league, cast, visit):
    owner = visit(cast.ann)
    questions = {
        removal(cast.cat): "Remove Cat?",
        f"{removal(cast.cat)}?ban": "Ban Cat?",
        f"{ROLL}{cast.bob.pk}/role/": "Hand the league to Bob?",
    }
    for link, question in questions.items():
        assert f'href="{link}"' in owner.get(ROLL).text
        assert question in words_of(owner.get(link))
    assert (league.club.memberships.count(), owner_of(league)) == (4, "Ann")
    form_on(owner, link, "Hand it over").send()
    assert owner_of(league) == "Bob"


def test_whoever_handed_the_league_over_may_go_back_and_ask_again(league, cast, visit):
    ann, question = visit(cast.ann), f"{ROLL}{cast.bob.pk}/role/"
    left_open = ann.get(question)
    form_on(ann, question, "Hand it over").send()
    for page in (ann.get(question, follow=True), form_in(left_open, "Hand it over").send()):
        assert page.status_code == 200
        assert "Bob now has the role of owner." in words_of(page)
    assert ann.post(question, {"role": "member"}).status_code == 403
    assert ann.post(f"{ROLL}{cast.cat.pk}/role/", {"role": "owner"}).status_code == 403
    assert owner_of(league) == "Bob"


def test_an_accent_does_not_send_a_name_to_the_end_of_the_list(league, cast, visit):
    add_names(league, ["Zoe", "Özlem", "Uwe", "Émile"])
    for page in (ROLL, "/leagues/kitchen-table/points/"):
        listed = visit(cast.ann).get(page).text
        assert listed.index("Émile") < listed.index("Özlem") < listed.index("Uwe")


def test_removing_offers_to_revoke_the_links_that_the_page_showed(league, cast, visit):
    shown = [league.invitations.create() for _ in range(2)]
    form_on(visit(cast.bob), removal(cast.dan), "Remove them").send()
    assert league.invitations.count() == 2
    page = visit(cast.bob).get(removal(cast.cat))
    assert f'name="revoke" value="{shown[-1].pk}"' in markup_of(page)
    newer = league.invitations.create()
    assert "no longer work" in form_in(page, "Remove them").send(revoke=shown[-1].pk).text
    assert league.invitations.get() == newer


def test_a_second_ban_is_no_error(league, cast, visit):
    for organiser in (cast.ann, cast.bob):
        page = visit(organiser).post(removal(cast.dan), {"ban": ""}, follow=True)
        assert "Dan is banned" in page.text
    assert league.departures.count() == 1


def test_leaving_first_dodges_no_ban(league, cast, visit):
    visit(cast.dan).post("/leagues/kitchen-table/leave/")
    assert "no longer a member" in visit(cast.bob).post(removal(cast.dan), follow=True).text
    visit(cast.bob).post(removal(cast.dan), {"ban": ""})
    assert "banned you" in visit(cast.dan).post(league.invitations.create().get_absolute_url()).text


def test_lifting_a_ban_twice_says_so(league, cast, visit):
    visit(cast.bob).post(removal(cast.dan), {"ban": ""})
    tabs = [form_on(visit(who), ROLL, "Lift the ban") for who in (cast.ann, cast.bob)]
    assert "The ban on Dan is lifted" in tabs[0].send().text
    assert "no ban to lift" in tabs[1].send().text


def test_leaving_twice_is_no_error(league, cast, visit):
    first, second = (form_on(visit(cast.dan), ROLL, "Leave") for _ in range(2))
    first.send()
    assert "already left" in second.send().text


def test_the_league_is_not_handed_to_someone_who_has_left(league, cast, visit):
    visit(cast.bob).post("/leagues/kitchen-table/leave/")
    page = visit(cast.ann).post(f"{ROLL}{cast.bob.pk}/role/", {"role": "owner"}, follow=True)
    assert "Bob is no longer a member" in page.text
    assert owner_of(league) == "Ann"


def test_a_removed_name_is_restored_and_can_then_be_claimed(league, cast, visit):
    [gus], organiser = add_names(league, ["Gus"]), visit(cast.bob)
    played(league, [gus, cast.ann], source="scored")
    old_link = gus.claim.get_absolute_url()
    organiser.post(removal(gus))
    assert "Restore them" in organiser.post("/leagues/kitchen-table/names/", {"name": "gus"}).text
    for form in [form_on(organiser, ROLL, "Restore") for _ in range(2)]:
        assert "Gus is a member again" in form.send().text
    assert visit(cast.eve).post(old_link).status_code == 404
    visit(cast.eve).post(league.claims.get().get_absolute_url())
    tasks.catch_up()
    assert table(league) == [(1, "Eve", 10), (2, "Ann", 0)]


def test_nobody_with_a_will_of_their_own_or_a_ban_is_restored(league, cast, visit):
    [gus], organiser = add_names(league, ["Gus"]), visit(cast.bob)
    organiser.post(removal(gus), {"ban": ""})
    organiser.post(removal(cast.dan))
    assert "Lift the ban first" in organiser.post(f"{ROLL}{gus.pk}/restore/", follow=True).text
    assert "invitation link" in organiser.post(f"{ROLL}{cast.dan.pk}/restore/", follow=True).text
    assert league.club.memberships.count() == 3


def test_a_banned_guest_who_logs_in_to_a_members_account_does_not_ban_it(league, cast):
    guest = Player.without_account("Gus")
    members.leave(league, members.join(league, guest), banned=True)
    cast.dan.set_password("correct horse")
    cast.dan.save()
    browser_of(guest).post("/accounts/login/", {"login": "dan", "password": "correct horse"})
    assert not Player.objects.filter(pk=guest.pk).exists()
    assert cast.dan.memberships.exists()
    assert not members.is_banned(league, cast.dan)


def test_someone_who_deleted_their_account_founds_no_league(cast, visit):
    session = played(None, [cast.ann, cast.bob, cast.cat])
    delete_account(cast.cat)
    fields = {"name": "New", "is_public": "False", "time_zone": "UTC"}
    visit(cast.ann).post(f"/sessions/{session.pk}/new-league/", fields)
    assert {each.player for each in Club.objects.get().memberships.all()} == {cast.ann, cast.bob}


def test_deleting_an_owners_account_names_the_heir(league, cast, visit):
    assert "It will pass to Bob" in words_of(visit(cast.ann).get("/accounts/delete/"))


@pytest.mark.parametrize("is_public", [False, True])
def test_the_last_account_is_warned_and_a_guest_can_take_the_league_over(cast, visit, is_public):
    guest = Player.without_account("Gus")
    league, gus = found(cast.ann, guest, is_public=is_public), browser_of(guest)
    link, home = league.invitations.create().get_absolute_url(), league.get_absolute_url()
    cast.ann.set_unusable_password()
    cast.ann.save()
    page = visit(cast.ann).get("/accounts/delete/")
    assert "Kitchen Table will have no owner" in words_of(page)
    form_in(page, "Delete my account").send()

    assert "This league has no owner" in gus.get(home).text
    latecomer = visit(cast.eve)
    latecomer.post(link)
    members.join(league, cast.dan)
    delete_account(cast.dan)
    for client in (gus, latecomer):
        assert "It takes an account" in client.post(f"{home}take-over/", follow=True).text
    gus.post("/accounts/signup/", {"username": "gus", "password1": "correct horse"})
    assert "has no owner" not in form_on(gus, home, "Take it over").send().text
    assert owner_of(league) == "Gus"


def test_an_upgrade_lets_a_league_that_had_lost_its_owner_be_taken_over(league, cast, visit):
    orphan = found(cast.eve, guest := Player.without_account("Gus"), name="Orphan")
    delete_account(cast.eve)
    League.objects.update(owner_left_at=None)
    import_module("leagues.migrations.0008_owner_left_at").date_lost_owners(apps, None)
    assert League.objects.exclude(owner_left_at=None).get() == orphan
    gus = browser_of(guest)
    gus.post("/accounts/signup/", {"username": "gus", "password1": "correct horse"})
    form_on(gus, orphan.get_absolute_url(), "Take it over").send()
    assert owner_of(orphan) == "Gus"


def test_removing_a_name_that_was_claimed_meanwhile_removes_nobody(league, cast, visit):
    [gus] = add_names(league, ["Gus"])
    stale = form_on(visit(cast.bob), removal(gus), "Remove them")
    visit(cast.eve).post(gus.claim.get_absolute_url())
    page = stale.send()
    assert "may have been claimed or merged" in page.text
    assert f'href="{ROLL}"' in page.text
    assert cast.eve.memberships.exists()
