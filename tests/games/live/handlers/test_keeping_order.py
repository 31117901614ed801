"""A host's powers over watchers, and how everyone at a table is told apart."""

import re

import pytest

from accounts.merging import merge_players
from accounts.models import Player
from games.access.people import Person
from games.live.commands import Refresh
from games.live.state.viewer import CloseCode
from games.models import Club, GameSession
from games.rematches import call_rematch
from tests.games.live.kit import LiveTable
from tests.games.views.conftest import one_server  # noqa: F401
from tests.guards.world import browser_of

pytestmark = pytest.mark.usefixtures("one_server")

MUTED, CHAT_OFF = "The host has muted you.", "The host has turned off chat for watchers."


def chat(tab):
    """Each line as it is read."""
    lines = re.findall(r'<li class="chat".*?</li>', tab.feed)
    return [re.sub(r"<[^>]+>", "", line) for line in lines]


def notices(tab):
    return [signal["text"] for signal in tab.signals if signal["name"] == "notice"]


def page_of(player, session):
    return browser_of(player).get(f"{session.get_absolute_url()}?watch")


@pytest.fixture
def live(short_game):
    return short_game()


@pytest.fixture
def fan(live, guest):
    return live.visitor(guest("Fan"))


@pytest.fixture
def club(venue):
    return Club.objects.create(name="Club")


def rule(live, name, on, tab=None):
    """Twice, as any tap may be."""
    who = {"who": tab.player.pk} if tab else {}
    assert [live.host.send(do=name, on=on, **who) for _ in range(2)] == [None, None]


@pytest.mark.parametrize(
    "name", ["North", "NORTH", "\uff2eorth", "N\u043erth", "Nor\u200dth", "North\ufe0f", "No rth"]
)
def test_a_watcher_cannot_pass_for_a_player(live, guest, name):
    live.visitor(guest(name)).send(do="say", text="I resign")
    live.host.send(do="say", text="I do not")
    assert chat(live.tabs[1]) == [f"{name} 2 watching I resign", "North I do not"]


def test_a_number_in_a_name_is_no_disguise(table, guest):
    live = table(people=1)
    for name in ("north", "North 2"):
        live.visitor(guest(name)).send(do="sit")
    for name in ("North 2", "North", "North 3"):
        live.visitor(guest(name))
    assert live.room.table.names == ("North", "north 2", "North 2 2")
    watching = "Watching: North 2 3, North 3, North 3 2"
    assert watching in live.host.text("waiting-roster").replace(" ,", ",")


def test_a_watcher_gives_up_their_name_to_a_player_even_in_old_lines(live, fan, guest):
    fan.send(do="say", text="Hello")
    live.visitor(guest("Fan")).send(do="sit")
    assert chat(live.host) == ["Fan 2 watching Hello"]


def test_a_watcher_who_takes_a_players_name_later_is_told_apart(venue, live, fan):
    fan.send(do="say", text="Hello")
    venue.post(live.session.pk, Refresh(Person.of(fan.player)._replace(name="East")))
    assert chat(live.host) == ["East 2 watching Hello"]


def test_a_watcher_does_not_inherit_the_name_of_one_who_spoke_and_left(live, fan, guest):
    fan.send(do="say", text="One")
    fan.close()
    live.visitor(guest("Fan")).send(do="say", text="Two")
    assert chat(live.host) == ["Fan watching One", "Fan 2 watching Two"]


def test_a_muted_watcher_is_told_and_unheard_until_unmuted(live, fan):
    rule(live, "mute", 1, fan)
    assert notices(fan) == [fan.text("voice")] == [MUTED]
    assert notices(live.host) == ["Fan is muted."]
    assert fan.send(do="say", text="Boo") == fan.send(do="react", emoji="😤") == MUTED
    fan.send(do="sit")
    assert fan.send(do="say", text="Boo") == MUTED
    assert "Fan Muted Unmute" in live.host.text("roster")

    rule(live, "mute", 0, fan)
    fan.send(do="say", text="Sorry")
    assert (chat(live.host), fan.text("voice")) == (["Fan Sorry"], "")


def test_a_removed_watcher_takes_their_lines_along_and_can_be_let_back(live, fan):
    fan.send(do="say", text="Boo")
    rule(live, "bar", 1, fan)
    assert (fan.goodbye, chat(live.tabs[1])) == (CloseCode.RELOAD, [])
    assert fan.send(do="say", text="On its way") is None
    fan.open()
    assert (fan.goodbye, fan.frames) == (CloseCode.RELOAD, [])
    assert "You were removed" in page_of(fan.player, live.session).text
    assert "Fan Removed Let back" in live.host.text("roster")

    rule(live, "bar", 0, fan)
    fan.open()
    assert chat(fan) == chat(live.tabs[1]) == ["Fan watching Boo"]


def test_a_watcher_who_has_just_sat_down_is_not_removed_as_one(live, fan):
    fan.send(do="sit")
    assert "has a seat now" in live.host.send(do="bar", who=fan.player.pk, on=1)


@pytest.mark.parametrize("started", [False, True])
def test_a_removed_player_can_be_let_back_to_their_seat(table, started):
    live = table().start() if started else table()
    east = live.tabs[1]
    live.host.send(do="remove", seat=1, name="East")
    assert "East Removed Let back" in live.host.text("roster" if started else "waiting-roster")
    rule(live, "bar", 0, east)
    east.open()
    assert east.send(do="sit") is None
    assert live.session.seats.filter(player=east.player, state="seated", removed=False).exists()


def test_in_a_league_the_host_alone_cannot_undo_a_vote(table, club):
    live = table(club=club).start()
    for tab in (live.host, *live.tabs[2:]):
        tab.send(do="remove", seat=1, name="East")
    assert "Only an organiser" in live.host.send(do="bar", who=live.tabs[1].player.pk, on=0)
    assert "Let back" not in live.host.text("roster")


@pytest.mark.parametrize("name", ["mute", "bar"])
def test_those_in_charge_and_strangers_are_out_of_reach(table, club, guest, name):
    live, organiser = table(club=club), guest("Olga")
    club.memberships.create(player=organiser, role="organiser")
    live.visitor(organiser)
    for each in (organiser, live.host.player):
        assert "in charge of this table" in live.host.send(do=name, who=each.pk, on=1)
    for who in (guest("Elsewhere").pk, 2**70):
        assert live.host.send(do=name, who=who, on=1) == "They are no longer at this table."


def test_a_lock_keeps_out_newcomers_and_nobody_else(venue, live, fan, guest):
    live.tabs[1].close()
    rule(live, "lock", 1)
    assert live.host.feed.count("North locks the table.") == 1
    venue.restart()
    for tab in (live.host, live.tabs[1], fan, live.visitor(None)):
        tab.open()
        assert tab.goodbye is None
        assert page_of(tab.player or fan.player, live.session).status_code == 200
    late = live.visitor(guest("Late"))
    assert (late.goodbye, late.frames) == (CloseCode.RELOAD, [])
    late.send(do="sit")
    assert late.player.pk not in live.room.table.seat_of

    rule(live, "lock", 0)
    late.open()
    assert late.send(do="sit") is None


def test_a_newcomer_to_a_locked_table_is_told_so(live, guest):
    rule(live, "lock", 1)
    address, players = live.session.get_absolute_url(), Player.objects.count()
    for page in (
        browser_of(None).get(address),
        browser_of(None).post(address, {"name": "Late"}),
        page_of(guest("Late"), live.session),
    ):
        assert (page.status_code, "This table is locked" in page.text) == (403, True)
    assert Player.objects.count() == players + 1
    assert browser_of(None).get(f"{address}screen/").status_code == 200


def test_a_locked_table_leaves_the_front_page(table):
    live = table(listed=True)
    assert GameSession.objects.on_show().exists()
    rule(live, "lock", 1)
    assert not GameSession.objects.on_show().exists()


def test_whoever_is_let_back_passes_the_lock(live, fan):
    rule(live, "bar", 1, fan)
    rule(live, "lock", 1)
    rule(live, "bar", 0, fan)
    fan.open()
    assert fan.goodbye is None


def test_watchers_chat_can_be_turned_off_and_on(live, fan):
    rule(live, "watchers_chat", 0)
    assert fan.send(do="say", text="Boo") == fan.send(do="react", emoji="😤") == CHAT_OFF
    assert fan.text("voice") == CHAT_OFF
    assert live.tabs[1].send(do="say", text="Peace") is None
    rule(live, "watchers_chat", 1)
    assert fan.send(do="say", text="Hurrah") is None


@pytest.fixture
def strict(live, fan, guest):
    """A table at which every power has been used. It gives the one who was removed."""
    troll = live.visitor(guest("Troll"))
    rule(live, "mute", 1, fan)
    rule(live, "bar", 1, troll)
    rule(live, "lock", 1)
    rule(live, "watchers_chat", 0)
    return troll


def test_rulings_outlast_a_restart_and_can_still_be_undone(venue, live, fan, strict):
    venue.restart()
    live.host.open()
    roster = live.host.text("roster")
    for words in ("Unlock", "Watchers cannot chat", "Fan Muted", "Troll Removed"):
        assert words in roster
    rule(live, "mute", 0, fan)
    rule(live, "bar", 0, strict)
    assert not live.session.muted.exists()
    assert not live.session.barred.exists()


def test_rulings_carry_to_the_rematch(venue, live, fan, strict, guest):
    live.host.send(do="end")
    live.session.refresh_from_db()
    again = LiveTable(venue, call_rematch(live.session, live.host.player), [live.host.player])
    assert again.visitor(fan.player).text("voice") == MUTED
    assert again.visitor(live.tabs[1].player).goodbye is None
    assert again.visitor(strict.player).goodbye == again.visitor(guest("Late")).goodbye == 4001
    assert not again.room.table.watchers_chat


@pytest.mark.parametrize("over", [False, True])
def test_signing_up_escapes_no_ruling_and_loses_no_place(live, fan, strict, make_player, over):
    if over:
        live.host.send(do="end")
    fans, trolls = make_player("Fanny"), make_player("Trolley")
    merge_players(fan.player, fans)
    merge_players(strict.player, trolls)
    assert live.visitor(fans).text("voice") == MUTED
    assert live.visitor(trolls).goodbye == CloseCode.RELOAD


def test_ruling_on_a_guest_who_has_since_signed_up_breaks_nothing(live, fan, make_player):
    fan.send(do="say", text="Boo")
    fan.close()
    who = fan.player.pk
    merge_players(fan.player, make_player("Fanny"))
    assert live.host.send(do="bar", who=who, on=1) is None
    assert chat(live.host) == []


def test_order_can_be_kept_after_the_last_round(live, fan):
    live.host.send(do="end")
    rule(live, "mute", 1, fan)
    assert fan.send(do="say", text="Boo") == MUTED


def test_neither_a_race_nor_applause_pushes_out_the_chat(venue, table, guest):
    live = table("abroasta")
    live.host.send(do="say", text="Good luck")
    live.start().play_until(lambda: live.game.rounds == 2)
    for _ in range(60):
        live.host.send(do="react", emoji="👏")
        venue.wait(1)
    late = live.visitor(guest("Late"))
    assert chat(late) == ["North Good luck", *["North 👏"] * 10]
    assert late.feed.count('class="move"') == 50


def test_a_watcher_is_told_so_and_offered_a_seat_if_there_is_one(table, guest):
    live = table().start()
    east = live.tabs[1]
    east.send(do="leave")
    assert east.text("banners") == "You are watching. Take a seat"
    east.send(do=east.data("banners", "do")[0])
    assert (east.seat, east.text("banners")) == (1, "")
    assert table("abroasta").start().visitor(guest("Late")).text("banners") == "You are watching."
    assert live.visitor(None).text("banners") == ""


def test_a_host_who_signs_up_at_the_podium_keeps_their_name_and_their_powers(live):
    live.host.send(do="end")
    live.host.close()
    account = Player.objects.create(username="north", display_name="North")
    merge_players(Player.objects.get(pk=live.host.player.pk), account)
    again = live.visitor(account)
    assert again.send(do="lock", on=1) is None
    again.send(do="say", text="Again?")
    assert [line.split() for line in chat(live.tabs[1])] == [["North", "Again?"]]


def test_a_leagues_host_cannot_shut_out_a_player_who_has_stepped_away(table, club):
    live = table(club=club).start()
    east = live.tabs[1]
    east.send(do="leave")
    assert "Only an organiser" in live.host.send(do="bar", who=east.player.pk, on=1)
    assert east.send(do="sit") is None
