"""Everyone has a face at once, can change it, and keeps it."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders

from accounts import avatars
from accounts.avatars import COLOURS, DEFAULT, FIGURES, Avatar
from accounts.forms import FIGURE_NAMES
from accounts.models import Player
from accounts.pickers import COLOUR_NAMES
from games.live.handlers.seating import BOT_NAMES
from leagues.claims.names import add_names
from tests.accounts.pages import PASSWORD, fields_of
from tests.leagues.evenings import played

PROFILE = "/accounts/profile/"
WALRUS = {"figure": "walrus", "colour": "wine"}


def source(name):
    return Path(finders.find(name)).read_text()


def choose(browser, **changes):
    return browser.post(PROFILE, fields_of(browser.get(PROFILE)) | changes)


def faces_on(page):
    found = re.findall(r'class="portrait hue-(\w+)"[^>]*><use href="[^"]*#([\w-]+)"', page.text)
    return [Avatar(figure, colour) for colour, figure in found]


def face_of(browser):
    return faces_on(browser.get(PROFILE))[0]


def contrast(*colours):
    def luminance(colour):
        levels = [level / 255 for level in bytes.fromhex(colour)]
        linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


@pytest.fixture
def nameless(visit, venue):
    browser = visit()
    browser.post("/play/president/")
    return browser


def test_every_figure_is_drawn_and_named_and_the_sprite_is_small():
    sprite = source("accounts/avatars.svg")
    drawn = {each.get("id") for each in ElementTree.fromstring(sprite).findall("{*}symbol")}
    assert drawn == {*FIGURES, *avatars.BOT_FIGURES, DEFAULT.figure}
    assert (set(FIGURE_NAMES), set(COLOUR_NAMES)) == (set(FIGURES), set(COLOURS))
    assert len(sprite) < 16_000


@pytest.mark.parametrize("colour", COLOURS)
def test_a_colours_ink_stands_out_on_paper_by_day_and_by_night(colour):
    [rule] = re.findall(rf"\.hue-{colour} {{(.*?)}}", source("site/avatars.css"), re.DOTALL)
    inks = re.findall(r"--hue-by-\w+: #(\w+)", rule)
    papers = re.findall(r" --paper: #(\w+)", source("site/tokens.css"))
    assert min(contrast(*pair) for pair in zip(inks, papers, strict=True)) >= 3


def test_a_full_table_of_newcomers_differ_in_figure_and_in_colour(db, django_assert_num_queries):
    players = [Player.without_account("North") for _ in range(16)]
    with django_assert_num_queries(0):
        figures, colours = zip(*(player.avatar for player in players), strict=True)
    assert len(set(figures)) == len(set(colours)) == 16


def test_the_faces_that_were_dealt_stay_dealt():
    assert avatars.dealt_avatar(1) == ("panda", "orange")
    assert avatars.dealt_avatar(1000) == ("chick", "green")


def test_each_bot_is_a_robot_of_its_own():
    bots = {avatars.bot_avatar(name) for name in BOT_NAMES}
    assert len(bots - {avatars.STAND_IN}) == len(BOT_NAMES)
    assert {bot.figure for bot in (*bots, avatars.bot_avatar("<b>"))}.isdisjoint(FIGURES)


def test_a_guest_chooses_a_face_without_being_given_a_name(nameless):
    choose(nameless, **WALRUS)
    assert face_of(nameless) == Avatar(**WALRUS)
    assert Player.objects.get().display_name == ""


def test_a_post_without_the_fields_keeps_the_face(client, north):
    choose(client, **WALRUS)
    assert client.post(PROFILE, {"display_name": "Northerly"}).status_code == 302
    assert face_of(client) == Avatar(**WALRUS)


def test_a_page_left_open_changes_only_what_was_changed_on_it(client, north):
    choose(client, figure="fox", colour="teal")
    stale = fields_of(client.get(PROFILE))
    choose(client, **WALRUS)
    client.post(PROFILE, stale | {"four_colours": "on"})
    assert face_of(client) == Avatar(**WALRUS)
    other = next(each for each in FIGURES if each not in ("walrus", stale["figure"]))
    assert "(now Walrus)" in client.post(PROFILE, stale | {"figure": other}).text


@pytest.mark.parametrize("wrong", [{"figure": "bot"}, {"figure": "pawn"}, {"colour": '"><b>'}])
def test_only_what_is_offered_can_be_chosen(client, north, wrong):
    page = choose(client, **wrong)
    assert "Select a valid choice" in page.text
    assert Avatar(*(fields_of(page)[name] for name in Avatar._fields)) == north.avatar
    assert face_of(client) == north.avatar


def test_signing_up_keeps_the_face_that_a_guest_was_dealt(nameless):
    dealt = face_of(nameless)
    nameless.post("/accounts/signup/", {"username": "south", "password1": PASSWORD})
    assert Player.objects.get(username="south").avatar == dealt


@pytest.mark.parametrize("guest_chose", [False, True])
@pytest.mark.parametrize("account_chose", [False, True])
def test_logging_in_keeps_a_choice(venue, client, north, nameless, guest_chose, account_chose):
    if account_chose:
        choose(client, figure="sheep", colour="olive")
    if guest_chose:
        choose(nameless, **WALRUS)
    kept = face_of(nameless if guest_chose and not account_chose else client)
    nameless.post("/accounts/login/", {"login": "north", "password": PASSWORD})
    assert face_of(nameless) == kept


def test_a_face_is_in_the_download_and_goes_with_the_account(venue, client, north):
    choose(client, **WALRUS)
    [row] = client.get("/accounts/data.json").json()["accounts.player"]
    assert row.items() >= WALRUS.items()
    client.post("/accounts/delete/", {"password": PASSWORD})
    north.refresh_from_db()
    assert (north.figure, north.colour, north.avatar) == ("", "", DEFAULT)


def test_a_leagues_pages_follow_a_new_face(league, cast, four, visit):
    played(league, four)
    [entry] = add_names(league, ["West"])
    reader, home = visit(cast.ann), league.get_absolute_url()
    pages = [f"{home}members/", f"{home}standings/?season=all"]
    assert entry.avatar in faces_on(reader.get(pages[0]))
    assert all(cast.cat.avatar in faces_on(reader.get(page)) for page in pages)
    choose(visit(cast.cat), **WALRUS)
    assert all(Avatar(**WALRUS) in faces_on(reader.get(page)) for page in pages)


class TestAtATable:
    def save(self, visit, table, game, **fields):
        live = table(game)
        player = live.host.player
        Player.objects.filter(pk=player.pk).update(auto_pass=True, drink_limit=2)
        browser = visit(player)
        page = browser.get(live.session.get_absolute_url())
        answer = browser.post(
            f"/t/{live.session.code}/preferences/", {"display_name": "N"} | fields
        )
        assert "Saved." in answer.text
        player.refresh_from_db()
        return player, page.text + answer.text

    def test_abroasta_neither_shows_nor_changes_presidents_preferences(self, visit, table):
        player, drawn = self.save(visit, table, "abroasta", **WALRUS)
        assert (player.avatar, player.auto_pass, player.drink_limit) == (Avatar(**WALRUS), True, 2)
        assert 'name="figure"' in drawn
        assert 'name="auto_pass"' not in drawn
        assert 'name="drink_limit"' not in drawn

    @pytest.mark.parametrize("game", ["president", "abroasta"])
    def test_a_page_that_shows_them_changes_them(self, visit, table, game):
        player, _ = self.save(visit, table, game, drink_limit=0)
        assert (player.auto_pass, player.drink_limit) == (False, 0)
