"""What an administrator does in the admin reaches open tables at once."""

import pytest
from django.contrib.auth.models import Permission

from accounts.deletion import delete_account
from accounts.merging import merge_players
from accounts.models import Player
from games.tables import open_table
from tests.forms import form_on
from tests.games.views.conftest import one_server  # noqa: F401
from tests.guards.world import browser_of

pytestmark = pytest.mark.usefixtures("one_server")

PLAYERS, SESSIONS = "/admin/accounts/player/", "/admin/games/gamesession/"
LEAGUES = "/admin/leagues/league/"


@pytest.fixture
def root(venue):
    return Player.objects.create(username="root", is_staff=True, is_superuser=True)


@pytest.fixture
def admin(root):
    return browser_of(root)


def choose(admin, address, action, row, **fields):
    form = {"action": action, "_selected_action": row.pk, **fields}
    return admin.post(address, form, follow=True).text


def confirm(admin, address, action, row, **fields):
    return choose(admin, address, action, row, confirmed="yes", **fields)


@pytest.mark.parametrize("started", [False, True])
def test_ending_a_table_asks_first_and_tells_everyone(admin, table, started):
    live = table().start() if started else table()
    assert "End these tables?" in choose(admin, SESSIONS, "end", live.session)
    assert not live.host.over
    assert "is ended." in confirm(admin, SESSIONS, "end", live.session)
    assert "has ended already." in confirm(admin, SESSIONS, "end", live.session)
    for tab in live.tabs:
        assert tab.over
        assert [each["text"] for each in tab.signals] == [
            "An administrator has ended this session."
        ]


def test_the_admin_is_all_in_english_and_the_status_page_in_its_readers_language(admin):
    japanese = {"Accept-Language": "ja"}
    assert "Select player to change" in admin.get(PLAYERS, headers=japanese).text
    assert "稼働状況" in admin.get("/status/", headers=japanese).text


def test_staff_who_may_only_look_can_do_none_of_it(table, league):
    live, staff = table(), Player.objects.create(username="staff", is_staff=True)
    staff.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    browser = browser_of(staff)
    confirm(browser, SESSIONS, "end", live.session)
    confirm(browser, PLAYERS, "suspend", live.host.player)
    confirm(browser, LEAGUES, "unlist", league)
    league.club.refresh_from_db()
    assert (live.host.over, len(live.room.table.seats), league.club.unlisted) == (False, 4, False)


def test_a_renamed_player_is_renamed_at_the_table_and_in_its_chat(admin, table):
    live = table().start()
    east = live.tabs[1].player
    live.tabs[1].send(do="say", text="Hello")
    assert 'value="East"' in choose(admin, PLAYERS, "rename", east)
    assert "can be seen" in confirm(admin, PLAYERS, "rename", east, **{f"name_{east.pk}": "\u2800"})
    page = confirm(admin, PLAYERS, "rename", east, **{f"name_{east.pk}": "<b>Ed"})
    assert "East is now called &lt;b&gt;Ed." in page
    assert "<b>Ed" in live.host.text("roster")
    assert "<bdi>&lt;b&gt;Ed</bdi>" in live.host.feed


def test_a_renamed_watcher_is_renamed_at_the_table(admin, table, socket, guest):
    live, rude = table().start(), guest("Rude")
    watching = socket(browser_of(rude), live.session)
    watching.signal("ping")
    confirm(admin, PLAYERS, "rename", rude, **{f"name_{rude.pk}": "Polite"})
    while "Polite" not in watching.screen.text("roster"):
        watching.screen.take(watching._next()["text"])
    assert "Watching: Polite" in live.host.text("roster")


def test_a_guest_can_be_renamed_on_their_own_page_in_the_admin(admin, table):
    live = table()
    form = {"display_name": "Ed", "is_active": "on"}
    admin.post(f"{PLAYERS}{live.tabs[1].player.pk}/change/", form)
    assert live.room.table.names[1] == "Ed"


@pytest.mark.parametrize("has_account", [False, True])
def test_a_suspended_player_is_shown_out_and_told_until_restored(
    admin, socket, guest, make_player, has_account
):
    rude = (make_player if has_account else guest)("Rude")
    session = open_table("president", guest("Ann"), others=[rude])
    browser, players = browser_of(rude), Player.objects.count()
    playing = socket(browser, session)
    assert "Suspend these players?" in choose(admin, PLAYERS, "suspend", rude)
    assert playing.is_open()

    assert "Rude is suspended." in confirm(admin, PLAYERS, "suspend", rude)
    assert "suspended already" in confirm(admin, PLAYERS, "suspend", rude)
    assert playing.close_code() == 4001
    assert not socket(browser, session).accepted
    assert not session.seats.filter(player=rude).exists()
    for page in (browser.get(session.get_absolute_url()), browser.post("/play/president/")):
        assert (page.status_code, "You are suspended" in page.text) == (403, True)
    assert Player.objects.count() == players
    assert browser.get("/accounts/login/").status_code == 200

    assert "Rude is restored." in choose(admin, PLAYERS, "restore", rude)
    browser.post(session.get_absolute_url())
    assert session.seats.filter(player=rude).exists()


def test_nobody_suspends_themselves_or_restores_a_deleted_account(admin, root, make_player):
    assert "cannot suspend yourself" in confirm(admin, PLAYERS, "suspend", root)
    gone = make_player("Gone")
    browser = browser_of(gone)
    delete_account(gone)
    assert "is not suspended" in choose(admin, PLAYERS, "restore", gone)
    assert browser.get("/").status_code == 200


@pytest.mark.parametrize("name", ["East", ""])
def test_a_guest_who_logged_in_at_a_table_with_their_account_is_not_suspended(admin, table, name):
    live = table()
    Player.objects.filter(pk=live.tabs[1].player.pk).update(display_name=name)
    guest = Player.objects.get(pk=live.tabs[1].player.pk)
    live.start()
    merge_players(guest, live.host.player)
    assert ">Suspended</td>" not in admin.get(PLAYERS).text
    assert f"{name or 'Guest'} is not suspended" in choose(admin, PLAYERS, "restore", guest)


def test_an_unlisted_league_is_private_until_it_is_allowed_again(admin, socket, cast, league):
    owner, settings = browser_of(cast.ann), f"/leagues/{league.slug}/settings/"
    form_on(owner, settings, "Save").send(is_public="True")
    session = open_table("president", cast.ann, club=league.club)
    onlooker, member = socket(browser_of(cast.eve), session), socket(owner, session)
    left_open = form_on(owner, settings, "Save")
    assert "Unlist these leagues?" in choose(admin, LEAGUES, "unlist", league)
    assert "is unlisted." in confirm(admin, LEAGUES, "unlist", league)
    assert onlooker.close_code() == 4001
    assert member.is_open()
    assert "An administrator has unlisted" in left_open.send(is_public="True").text
    assert browser_of(None).get(league.get_absolute_url()).status_code == 404

    choose(admin, LEAGUES, "allow_listing", league)
    assert browser_of(None).get(league.get_absolute_url()).status_code == 404
    form_on(owner, settings, "Save").send(is_public="True")
    assert browser_of(None).get(league.get_absolute_url()).status_code == 200
