"""People read numbers and dates in their language's own form, and machines in only one."""

import re
from datetime import date, time
from decimal import Decimal
from html.parser import HTMLParser

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from accounts.models import Player
from games.charts import LineChart, Point, Series
from games.templatetags.figures import nth
from leagues.actions.adjustments import give_points
from leagues.forms.adjustments import PointsForm
from leagues.forms.nights import NightForm
from tests.guards.world import World, browser_of, routes
from tests.leagues import evenings
from tests.pseudo_language import READ_ALOUD, ROOT, Prose

SITE = {name: parameters for name, namespace, parameters in routes() if namespace != "admin"}
LANGUAGES = [code for code, _ in settings.LANGUAGES]
TOKENS = re.compile(r"[\w:.-]{22,}|(?<![\w,])(?<!\d\.)[0-9a-f]{6,}\b")
"""Secrets that are new each time, and the digests of pictures, which have words in them."""
FIGURES = re.compile(r"\d(?:[\d.,:/-]*\d)?")
HEADERS = ("Location", "Content-Disposition")
POINT = re.compile(r"(?<![\d.])\d+\.\d\d?(?![\d.])")
DATE_PATTERN = re.compile(r"""(?:_|gettext)\("((?:[DljMFYyHiT][ ,:]+)+[DljMFYyHiT])"\)""")
DATE_FIELDS = ("jd", "Dl", "MFbnmNE", "Yy", "HG")
DAY = date(2026, 3, 4)
PROSE = re.compile(r"[A-Za-z]{2}[,.:]? [A-Za-z]{2}")


class ForMachines(HTMLParser):
    """The figures in a page's attributes: addresses, coordinates, styles, data and form values."""

    def __init__(self, html):
        super().__init__()
        self.figures = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        # A script's address names its catalogue, and a person types into a decimal field.
        if tag in ("meta", "script") or ("inputmode", "decimal") in attributes:
            return
        for name, value in attributes:
            if value and name not in READ_ALOUD and not PROSE.search(value):
                steady = value if name == "points" else TOKENS.sub("", value)
                self.figures += [(tag, name, each) for each in FIGURES.findall(steady)]


def for_machines(page):
    kind = page.get("Content-Type", "")
    headers = [TOKENS.sub("", page.get(each, "")) for each in HEADERS]
    if kind.startswith(("text/html", "image/svg")):
        return page.status_code, headers, set(ForMachines(page.text).figures)
    is_a_download = "attachment" in page.get("Content-Disposition", "")
    return page.status_code, headers, page.content if is_a_download else None


def read_in(language, world, address):
    world.browsers["owner"].defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return world.ask("owner", "get", address)


@pytest.fixture
def world(no_runners):
    world = World()
    give_points(
        world.league,
        player=world.people["other"],
        amount=Decimal("1.5"),
        reason="Cake",
        day=world.league.today(),
        game="",
        by=world.people["owner"],
    )
    world.races = evenings.simulated(world.league, "abroasta", world.seated)
    return world


def every_page(world):
    """A session's pages come twice: for President and for Abroasta."""
    addresses = [world.address(name, parameters) for name, parameters in SITE.items()]
    addresses.remove("/tv/")  # It draws a new code each time.
    president, race = world.address("session", ["pk"]), reverse("session", args=[world.races.pk])
    return addresses + [each.replace(president, race) for each in addresses if president in each]


def test_what_machines_read_on_any_page_is_the_same_in_german(world):
    seen, differences = set(), {}
    for address in every_page(world):
        english, german = (for_machines(read_in(each, world, address)) for each in ("en-gb", "de"))
        if german != english:
            differences[address] = english[2] ^ german[2]
        if isinstance(english[2], set):
            seen |= {name for _, name, figure in english[2] if "." in figure}
    assert differences == {}
    assert {"points", "y"} <= seen


def test_downloads_are_the_same_in_every_language(world):
    names = ("league_standings_csv", "league_results_csv", "record")
    for address in (world.address(name, SITE[name]) for name in names):
        english, *others = (
            for_machines(read_in(each, world, address + "?season=all")) for each in LANGUAGES
        )
        assert english[0] == 200
        assert re.search(rb"\d", english[2])
        assert others == [english] * len(others)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_browsers_dates_and_times_and_any_decimal_mark_are_understood(language):
    night = {"game": "president", "day": "2026-03-04", "at": "20:30"}
    points = {"kind": "bonus", "reason": "Cake", "day": "2026-03-04"}
    with translation.override(language):
        form = NightForm(night)
        assert form.is_valid()
        assert (form.cleaned_data["day"], form.cleaned_data["at"]) == (DAY, time(20, 30))
        drawn = NightForm(initial=form.cleaned_data)
        assert 'value="2026-03-04"' in str(drawn["day"])
        assert 'value="20:30' in str(drawn["at"])
        for typed in ("1.5", "1,5", "\uff11\uff0e\uff15"):
            form = PointsForm(points | {"amount": typed})
            assert form.is_valid()
            assert form.cleaned_data["amount"] == Decimal("1.5")
        for doubtful in ("1.000", "1,000", "1,0,5", "NaN"):
            assert "amount" in PointsForm(points | {"amount": doubtful}).errors


def test_a_german_reader_gets_decimal_commas(world):
    chart = LineChart("?", ["a", "b"], [Series("A", [Point(0, 0.5, ""), Point(1, 1, "")])])
    with translation.override("de"):
        assert [each.text for each in chart.y_axis][:2] == ["1", "0,8"]
        assert 'value="1,5"' in str(PointsForm(initial={"amount": Decimal("1.5")})["amount"])
    stray, with_commas = {}, set()
    for address in every_page(world):
        page = read_in("de", world, address)
        if page.get("Content-Type", "").startswith("text/html"):
            pieces = Prose(page.text).pieces
            stray |= {each: address for each in pieces if POINT.search(each)}
            with_commas |= {each for each in pieces if re.search(r"\d,\d", each)}
    assert stray == {}
    assert any("1,50" in each for each in with_commas)


def test_places_in_english():
    places = (1, 2, 3, 4, 11, 12, 13, 21, 22, 23, 101, 111)
    assert " ".join(map(nth, places)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 23rd 101st 111th"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translated_date_pattern_says_the_same_things(language):
    """An unescaped “de” would print the day and the time zone."""
    sources = [
        *ROOT.glob("templates/**/*.html"),
        *ROOT.glob("games/**/*.py"),
        *ROOT.glob("leagues/**/*.py"),
    ]
    patterns = {each for path in sources for each in DATE_PATTERN.findall(path.read_text("utf-8"))}
    assert {"j M Y", "H:i"} <= patterns
    with translation.override(language):
        for pattern in patterns:
            assert fields_of(translation.gettext(pattern)) == fields_of(pattern), pattern


def fields_of(pattern):
    letters = re.findall("[A-Za-z]", re.sub(r"\\.", "", pattern))
    return sorted(next((kind for kind in DATE_FIELDS if each in kind), each) for each in letters)


def test_leagues_with_japanese_names_get_addresses_that_work(db):
    owner = Player.objects.create(username="owner")
    leagues = [
        evenings.found(owner, name=name) for name in ("大富豪の会", "火曜の会", "２０２６大会")
    ]
    assert len({each.slug for each in leagues}) == 3
    for league in leagues:
        assert league.get_absolute_url().isascii()
        page = browser_of(owner).get(league.get_absolute_url(), HTTP_ACCEPT_LANGUAGE="ja")
        assert league.name in page.text
