"""Who may use each route of a league. A new route fails here until it is listed."""

import pytest
from django.urls import reverse

from tests.guards.world import ROLES, World, routes

ANYONE = set(ROLES)
KNOWN = ANYONE - {"anonymous"}
ACCOUNTS = KNOWN - {"guest"}
GONE = {"former", "banned"}
MEMBERS = ACCOUNTS - GONE - {"outsider"}
ORGANISERS = {"organiser", "owner"}

AUDIENCES = [
    (ANYONE, "front health manifest script_words deck rules play new_table join leagues"),
    (ANYONE, "daily daily_day learn play_with_anyone"),
    # The world's table is no drill. tests/games/coach/ tries these at one.
    (set(), "try_again drill_outcome"),
    (ANYONE, "monitor disk_full television screens"),
    # Not even a league's owner is an administrator of the site.
    (set(), "status"),
    # Whoever holds the secret in the address.
    (ANYONE, "invitation claim calendar invited invitation_picture stop_mail"),
    (ANYONE, "shared shared_text shared_picture"),
    (ANYONE, "site_picture game_picture service_worker"),
    (KNOWN, "inbox inbox_read notice_choices push_on push_off push_check push_test"),
    (ANYONE, "account_login account_logout account_signup account_inactive"),
    (ANYONE, "account_email_verification_sent account_confirm_email"),
    (ANYONE, "language account_reset_password account_reset_password_done"),
    (ANYONE, "account_reset_password_from_key account_reset_password_from_key_done"),
    (KNOWN, "profile download_data delete_account"),
    (ACCOUNTS, "new_league account_email account_change_password account_set_password"),
    (ACCOUNTS, "account_reauthenticate account_confirm_login_code"),
    (ACCOUNTS, "account_request_reauthentication_code account_confirm_reauthentication_code"),
    (MEMBERS, "table big_screen afterwards rematch table_setup table_preferences"),
    (MEMBERS, "table_awards table_rules table_screens"),
    # What they played in, whom they played with, and the answer to a second Leave.
    (MEMBERS | GONE, "session replay play_from_here record player player_sessions league_leave"),
    (MEMBERS, "new_sheet sheet sheet_screen sheet_screens"),
    (MEMBERS, "league league_open_table league_join league_members league_verdict"),
    (MEMBERS, "league_standings league_hierarchy league_rivals league_records league_results"),
    (MEMBERS, "league_standings_csv league_results_csv"),
    (MEMBERS, "league_nights night night_answer night_check_in league_take_over"),
    (MEMBERS, "league_past_nights night_call league_adjustments league_take_back_request"),
    (MEMBERS, "league_daily night_hands"),
    (MEMBERS, "league_announcements league_announcement"),
    (MEMBERS, "recap recap_text recap_picture league_picture"),
    ({"player", "host"}, "league_from_table"),
    (ORGANISERS | {"player", "host"}, "sheet_take_over"),
    (ORGANISERS | {"host"}, "sheet_enter sheet_correct sheet_remove sheet_players"),
    (ORGANISERS | {"host"}, "sheet_end sheet_carry_on sheet_discard sheet_day"),
    (ORGANISERS, "league_ruling league_approve league_invite league_revoke"),
    (ORGANISERS, "league_remove league_lift_ban league_restore"),
    (ORGANISERS, "league_settings league_crest league_table_rules"),
    (ORGANISERS, "league_new_season league_season league_end_season league_delete_season"),
    (ORGANISERS, "league_schedule night_change night_cancel night_restore night_nudge"),
    (ORGANISERS, "night_seat night_arrange night_rooms night_repeat_rooms night_break_up_room"),
    (ORGANISERS, "league_announce league_rewrite_announcement league_pin_announcement"),
    (ORGANISERS, "league_delete_announcement league_admit league_decline"),
    (ORGANISERS, "league_notices league_notices_retry league_notices_dismiss"),
    (ORGANISERS, "league_chat league_test_chat league_remove_chat"),
    (ORGANISERS, "league_final league_final_waive league_final_remove league_final_sheet"),
    (ORGANISERS, "league_final_session league_adjustment league_withdraw_adjustment"),
    (ORGANISERS, "recap_share league_share_links league_share_standings league_share_revoke"),
    (ORGANISERS, "imports upload undo_import names renew_claim merge_members"),
    ({"owner"}, "league_set_role league_archive league_reopen league_delete league_bring_back"),
]
MAY_USE = {name: audience for audience, names in AUDIENCES for name in names.split()}
# A public league can be read by anyone. All that changes it stays with those listed above.
PUBLIC = """
    league league_join league_members league_verdict league_standings league_hierarchy league_rivals
    league_records league_results league_standings_csv league_results_csv session replay record
    player player_sessions sheet sheet_screen table big_screen afterwards rematch
    table_awards table_rules table_screens sheet_screens league_take_back_request
    recap recap_text recap_picture league_picture league_daily play_from_here
"""
MAY_USE_IF_PUBLIC = MAY_USE | dict.fromkeys(PUBLIC.split(), ANYONE)
MAY_USE_IF_PUBLIC |= dict.fromkeys(["table_setup", "table_preferences"], KNOWN)
SITE = {name: parameters for name, namespace, parameters in routes() if namespace != "admin"}
# Some views answer 404 to a form that lacks these.
FORM = {"role": "organiser", "kind": "void", "answer": "yes"}


def is_let_in(response):
    # No worker runs here, which the monitors' route rightly reports.
    assert response.status_code < 500 or response.request["PATH_INFO"] == reverse("monitor")
    location = response.get("Location", "")
    is_sent_to_log_in = location.startswith(("/accounts/login/", "/accounts/signup/?next="))
    return response.status_code not in (403, 404, 405) and not is_sent_to_log_in


def test_every_route_is_listed():
    assert set(SITE) == set(MAY_USE)


@pytest.mark.usefixtures("no_runners")
@pytest.mark.parametrize("is_public", [False, True])
def test_each_route_lets_in_just_those_who_are_listed(is_public):
    world, surprises = World(is_public=is_public), {}
    may_use = MAY_USE_IF_PUBLIC if is_public else MAY_USE
    for name, parameters in SITE.items():
        address = world.address(name, parameters)
        let_in = {
            role
            for role in ROLES
            if is_let_in(world.ask(role, "get", address))
            or is_let_in(world.ask(role, "post", address, FORM))
        }
        if let_in != may_use.get(name):
            surprises[name] = sorted(let_in)
    assert surprises == {}


@pytest.mark.usefixtures("no_runners")
def test_not_even_a_leagues_owner_gets_into_the_admin():
    world = World()
    for name, namespace, parameters in routes():
        if namespace == "admin" and name not in (None, "login", "app_list"):
            address = reverse(f"admin:{name}", kwargs=dict.fromkeys(parameters, 1))
            for role in ("anonymous", "owner"):
                sent_to = world.ask(role, "get", address)["Location"]
                assert sent_to.startswith("/admin/login/") or name == "logout"
