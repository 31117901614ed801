"""Names and preferences, through logging in, claiming and pages left open."""

import pytest
from channels.db import database_sync_to_async

from accounts.models import Player
from games.models import GameSession
from leagues.claims.names import add_names
from tests.accounts.pages import PASSWORD, Forms, fields_of, links_to, who

PROFILE = "/accounts/profile/"
LOG_IN = {"login": "north", "password": PASSWORD}
INVISIBLE = [
    *"\u3164\u115f\u1160\uffa0\u2800\u034f\u17b4\u180b\ufe0f\u2065\u0301\U000e0100\U0001d159",
    "\u200d \u3164\ufe0f\u200b",
]


def save_profile(browser, **changes):
    return browser.post(PROFILE, fields_of(browser.get(PROFILE)) | changes)


def preferences(username):
    player = Player.objects.get(username=username)
    return player.drink_limit, player.four_colours, player.auto_pass


@pytest.fixture
def nameless(visit, venue):
    browser = visit()
    browser.post("/play/president/")
    return browser


def test_signing_up_keeps_a_guests_preferences(nameless):
    save_profile(nameless, drink_limit=0, four_colours="on", auto_pass="on")
    nameless.post("/accounts/signup/", {"username": "gus", "password1": PASSWORD})
    assert preferences("gus") == (0, True, True)
    assert who(nameless) == "gus"


@pytest.mark.parametrize(("account", "guest", "kept"), [(5, 0, 0), (0, 5, 0), (2, "", 2)])
def test_logging_in_keeps_the_stricter_limit(venue, client, north, nameless, account, guest, kept):
    save_profile(client, drink_limit=account, auto_pass="on")
    save_profile(nameless, drink_limit=guest, four_colours="on", display_name="Gus")
    nameless.post("/accounts/login/", LOG_IN)
    assert preferences("north") == (kept, True, True)
    assert who(nameless) == "north"


@pytest.mark.parametrize(
    ("claimant", "name"), [("guest", "Gus"), ("account", "Gus"), ("named", "Eve")]
)
def test_a_claimed_name_stays_unless_the_claimant_chose_one(
    venue, league, cast, client, north, nameless, visit, claimant, name
):
    browser = {"guest": nameless, "account": client, "named": visit(cast.eve)}[claimant]
    save_profile(browser, four_colours="on")
    [gus] = add_names(league, ["Gus"])
    browser.post(gus.claim.get_absolute_url())
    assert who(browser) == name


def test_a_claimed_name_outlasts_logging_in(venue, league, north, nameless):
    [gus] = add_names(league, ["Gus"])
    nameless.post(gus.claim.get_absolute_url())
    nameless.post("/accounts/login/", LOG_IN)
    assert Player.objects.get(username="north").name == "Gus"


def test_a_stale_profile_page_overwrites_nothing(client, north):
    stale = fields_of(client.get(PROFILE))
    save_profile(client, drink_limit=0, display_name="Nora", auto_pass="on")
    client.post(PROFILE, stale | {"four_colours": "on"})
    assert preferences("north") == (0, True, True)
    assert who(client) == "Nora"
    clash = client.post(PROFILE, stale | {"display_name": "Norbert"})
    assert "now Nora" in clash.text
    client.post(PROFILE, fields_of(clash))
    assert (who(client), preferences("north")) == ("Norbert", (0, True, True))


@pytest.mark.parametrize("start", ["Log in", "Sign up"])
def test_logging_in_from_a_private_link_leads_back_to_it(league, north, visit, start):
    league.club.memberships.create(player=north)
    browser, link = visit(), f"{league.get_absolute_url()}standings/?game=president&season=all"
    page = browser.get(link)
    assert page.status_code == 404
    header, button = links_to(page, "Log in")
    assert header == button
    page = browser.get(button)
    if start == "Sign up":
        page = browser.get(links_to(page, "Sign up")[0])
        page = browser.get(links_to(page, "Log in")[0])
    assert browser.post("/accounts/login/", fields_of(page) | LOG_IN).url == link


def test_so_does_signing_up_after_a_mistake(league, visit):
    browser, link = visit(), league.invitations.create().get_absolute_url()
    page = browser.get(links_to(browser.get(link), "Log in")[0])
    page = browser.post("/accounts/login/", fields_of(page) | LOG_IN)
    assert len(set(links_to(page, "Log in"))) == 1
    form = fields_of(browser.get(links_to(page, "Sign up")[0]))
    form |= {"username": "gus", "password1": PASSWORD}
    assert browser.post("/accounts/signup/", form).url == link


def test_an_invisible_name_is_refused_wherever_a_name_is_typed(league, cast, visit):
    owner, before = visit(cast.ann), list(Player.objects.values())
    for name in INVISIBLE:
        pages = [
            visit().post("/tables/new/", {"name": name, "game": "president"}),
            visit().post("/accounts/signup/", {"username": name, "password1": PASSWORD}),
            owner.post(PROFILE, {"display_name": name}),
            owner.post(f"{league.get_absolute_url()}names/", {"name": name}),
            owner.post("/leagues/new/", {"name": name, "time_zone": "UTC"}),
        ]
        assert [page.status_code for page in pages] == [200] * 5, ascii(name)
        assert all(page.context["form"].errors for page in pages)
        assert "name" in pages[-1].context["form"].errors
    assert list(Player.objects.values()) == before


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("\u3164Ann\u2800 Lee\u034f", "Ann Lee"), *((n, n) for n in ("민준", "❤️", "नमस्ते", "⠁⠝", "?"))],
)
def test_a_name_keeps_all_that_can_be_seen(client, north, typed, kept):
    save_profile(client, display_name=typed)
    assert who(client) == kept


def test_a_tables_own_form_can_be_saved_again_and_again(nameless):
    url = f"{GameSession.objects.get().get_absolute_url()}preferences/"
    form = fields_of(nameless.get(PROFILE))
    for limit in ("0", "", "3"):
        answer = nameless.post(url, form | {"drink_limit": limit})
        form = Forms(f"<form>{answer.text}").found[0]
        assert Player.objects.get().drink_limit == (int(limit) if limit else None)


def test_a_table_that_is_open_elsewhere_hears_of_an_opt_out_and_a_name(short_game, visit):
    live = short_game()
    # Under the venue's loop, so that the page reaches the runner that is already there.
    save = database_sync_to_async(save_profile)
    live.venue.run(save(visit(live.host.player), drink_limit=0, display_name="Nora"))
    person = live.room.table.seats[live.host.seat].person
    assert (person.name, person.drink_limit) == ("Nora", 0)
