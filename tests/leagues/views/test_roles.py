"""Every role against every league route."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from games.models import Club, DealSet, Membership, ScoreSheet
from leagues import urls
from leagues.actions.adjustments import give_points
from leagues.actions.nights import schedule
from tests.leagues.evenings import found, played, simulated

VISITOR, MEMBER, ORGANISER, OWNER = range(4)
ROUTES = {
    "league": ("get", VISITOR, None),
    "league_standings": ("get", VISITOR, None),
    "league_hierarchy": ("get", VISITOR, None),
    "league_rivals": ("get", VISITOR, None),
    "league_daily": ("get", VISITOR, None),
    "league_records": ("get", VISITOR, None),
    "league_results": ("get", VISITOR, None),
    "league_standings_csv": ("get", VISITOR, None),
    "league_results_csv": ("get", VISITOR, None),
    "league_verdict": ("get", VISITOR, "session"),
    "league_members": ("get", VISITOR, None),
    "league_join": ("post", VISITOR, None),
    "league_leave": ("post", MEMBER, None),
    "league_open_table": ("post", MEMBER, "game"),
    "league_nights": ("get", MEMBER, None),
    "night": ("get", MEMBER, "night"),
    "night_answer": ("post", MEMBER, "night"),
    "night_check_in": ("post", MEMBER, "night"),
    "night_seat": ("post", ORGANISER, "night"),
    "night_cancel": ("post", ORGANISER, "night"),
    "league_schedule": ("post", ORGANISER, None),
    "league_ruling": ("post", ORGANISER, "session"),
    "league_approve": ("post", ORGANISER, "sheet"),
    "league_invite": ("post", ORGANISER, None),
    "league_revoke": ("post", ORGANISER, "invitation"),
    "league_remove": ("post", ORGANISER, "member"),
    "league_lift_ban": ("post", ORGANISER, "member"),
    "league_settings": ("post", ORGANISER, None),
    "league_table_rules": ("post", ORGANISER, "game"),
    "league_crest": ("post", ORGANISER, None),
    "league_new_season": ("post", ORGANISER, None),
    "league_season": ("post", ORGANISER, "season"),
    "league_delete_season": ("post", ORGANISER, "season"),
    "league_end_season": ("get", ORGANISER, "season"),
    "league_restore": ("post", ORGANISER, "member"),
    "league_take_over": ("post", MEMBER, None),
    "league_picture": ("get", VISITOR, None),
    "league_take_back_request": ("post", VISITOR, None),
    "recap": ("get", VISITOR, "recap"),
    "recap_text": ("get", VISITOR, "recap"),
    "recap_picture": ("get", VISITOR, "recap"),
    "league_past_nights": ("get", MEMBER, None),
    "league_announcements": ("get", MEMBER, None),
    "league_adjustments": ("get", MEMBER, None),
    "league_announcement": ("get", MEMBER, "announcement"),
    "night_hands": ("get", MEMBER, "sitting"),
    "night_call": ("get", MEMBER, "night"),
    "night_change": ("post", ORGANISER, "night"),
    "night_restore": ("post", ORGANISER, "night"),
    "night_nudge": ("post", ORGANISER, "night"),
    "night_arrange": ("post", ORGANISER, "night"),
    "night_rooms": ("post", ORGANISER, "night"),
    "night_repeat_rooms": ("post", ORGANISER, "night"),
    "night_break_up_room": ("post", ORGANISER, "night"),
    "league_rewrite_announcement": ("post", ORGANISER, "announcement"),
    "league_pin_announcement": ("post", ORGANISER, "announcement"),
    "league_delete_announcement": ("post", ORGANISER, "announcement"),
    "league_admit": ("post", ORGANISER, "member"),
    "league_decline": ("post", ORGANISER, "member"),
    "league_announce": ("post", ORGANISER, None),
    "league_notices_retry": ("post", ORGANISER, None),
    "league_notices_dismiss": ("post", ORGANISER, None),
    "league_share_standings": ("post", ORGANISER, None),
    "league_notices": ("get", ORGANISER, None),
    "league_share_links": ("get", ORGANISER, None),
    "league_chat": ("post", ORGANISER, "service"),
    "league_test_chat": ("post", ORGANISER, "service"),
    "league_remove_chat": ("post", ORGANISER, "service"),
    "league_final": ("post", ORGANISER, "season"),
    "league_final_waive": ("post", ORGANISER, "season"),
    "league_final_remove": ("post", ORGANISER, "season"),
    "league_final_sheet": ("post", ORGANISER, "season"),
    "league_final_session": ("post", ORGANISER, "season"),
    "league_adjustment": ("post", ORGANISER, "points"),
    "league_withdraw_adjustment": ("post", ORGANISER, "points"),
    "recap_share": ("post", ORGANISER, "recap"),
    "league_share_revoke": ("post", ORGANISER, "link"),
    "league_archive": ("post", OWNER, None),
    "league_reopen": ("post", OWNER, None),
    "league_delete": ("post", OWNER, None),
    "league_bring_back": ("post", OWNER, None),
    "league_set_role": ("post", OWNER, "member"),
}


def test_every_route_is_listed():
    routes = (each for route in urls.one_league for each in getattr(route, "url_patterns", [route]))
    assert {route.name for route in routes} == set(ROUTES)


@pytest.mark.parametrize("public", [False, True])
def test_each_role_can_do_what_it_should_and_no_more(league, cast, four, visit, public):
    Club.objects.update(is_public=public)
    soon = timezone.now() + timedelta(minutes=5)
    keys = {
        "session": played(league, four).pk,
        "sheet": ScoreSheet.objects.create(
            session=played(league, four, source="scored")
        ).session_id,
        "game": "president",
        "night": schedule(league, "president", soon.date(), soon.time()).pk,
        "invitation": league.invitations.create().pk,
        "member": cast.dan.pk,
        "season": league.seasons.get().pk,
        "announcement": league.announcements.create(text="Hello").pk,
        "points": give_points(league, cast.dan, 1, "Snacks", by=cast.ann).pk,
        "link": league.share_links.create().pk,
        "service": "discord",
    }
    keys = {None: [], "recap": ["session", keys["session"]]} | {k: [v] for k, v in keys.items()}
    duplicate = simulated(league, "president", four)
    duplicate.deals = DealSet.objects.create()
    duplicate.save()
    league.nights.get().tables.create(session=duplicate, sitting=1)
    keys["sitting"] = [*keys["night"], 1]
    people = [
        (None, VISITOR),
        (cast.eve, VISITOR),
        (cast.cat, MEMBER),
        (cast.bob, ORGANISER),
        (cast.ann, OWNER),
    ]
    for player, rank in people:
        client = visit(player)
        for name, (method, least, key) in ROUTES.items():
            url = reverse(name, args=[league.slug, *keys[key]])
            with transaction.atomic():
                status = getattr(client, method)(url, {"role": "organiser"}).status_code
                transaction.set_rollback(True)
            hidden = rank == VISITOR and not public
            assert status in ({404} if hidden else {403} if rank < least else {200, 302}), (
                player,
                name,
            )


def test_a_private_leagues_sessions_and_players_are_404_to_outsiders(league, cast, four, visit):
    pages = [
        reverse("session", args=[played(league, four).pk]),
        reverse("player", args=[cast.ann.pk]),
    ]
    for page in pages:
        statuses = [visit(who).get(page).status_code for who in (None, cast.eve, cast.dan)]
        assert statuses == [404, 404, 200]
    assert league.name not in visit(cast.eve).get(reverse("leagues")).text


def test_an_organiser_cannot_remove_the_owner_or_another_organiser(league, cast, visit):
    cast.cat.memberships.update(role=Membership.Role.ORGANISER)
    for other in (cast.ann, cast.cat):
        url = reverse("league_remove", args=[league.slug, other.pk])
        assert visit(cast.bob).post(url).status_code == 403
    assert league.club.memberships.count() == 4


def test_only_the_owner_can_make_a_league_public(league, cast, visit):
    fields = {"name": "Open House", "is_public": "True", "time_zone": "UTC"}
    for who, public in ((cast.bob, False), (cast.ann, True)):
        visit(who).post(reverse("league_settings", args=[league.slug]), fields)
        assert Club.objects.values_list("name", "is_public").get() == ("Open House", public)


def test_an_organiser_has_no_say_in_another_league(league, cast, four, visit):
    other = found(cast.eve, cast.dan, name="Other", is_public=True)
    session = played(other, [cast.eve, cast.dan])
    url = reverse("league_ruling", args=[league.slug, session.pk])
    assert visit(cast.ann).post(url, {"kind": "void", "reason": "No"}).status_code == 404


def test_whoever_is_logged_out_is_offered_the_way_in_to_a_members_page(league, client):
    Club.objects.update(is_public=True)
    address = reverse("league_nights", args=[league.slug])
    page = client.get(address)
    assert page.status_code == 403
    assert f'primary" href="/accounts/login/?next={address}"' in " ".join(page.text.split())
