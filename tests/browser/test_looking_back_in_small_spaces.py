"""A league's, a player's and a session's pages on the narrowest phone, and with text doubled."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from leagues.actions.seasons import turn_seasons
from leagues.models import League
from leagues.tasks import catch_up
from tests.browser.accessibility import assert_accessible
from tests.leagues.evenings import found, played
from tests.server import Server

LEAGUE_PAGES = (
    *("", "standings/", "standings/?game=president", "standings/?game=president&season=all"),
    *("hierarchy/", "rivals/", "records/", "results/", "members/", "nights/", "settings/"),
    *("rules/president/", "rules/abroasta/", "seasons/new/", "imports/"),
)
WIDTHS_AND_TEXT_SIZES = [(320, "100%"), (320, "200%"), (390, "200%"), (1280, "200%")]

FAULTS = """(size) => {
  const root = document.documentElement;
  root.style.fontSize = size;
  for (const details of document.querySelectorAll("main details"))
    Object.assign(details, { name: "", open: true });
  const faults = new Set();
  if (root.scrollWidth > root.clientWidth) faults.add(`${root.scrollWidth} px wide`);

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { currentNode: text, currentNode: { parentElement: parent } } = texts;
    if (parent.closest(".unseen, .skip") || text.data.includes("://")) continue;
    const mayRunOver =
      parent.closest(".scroll[tabindex]:is([aria-label], [aria-labelledby])") ||
      getComputedStyle(parent).textOverflow === "ellipsis";
    for (const { 0: word, index } of text.data.matchAll(/[\\p{L}\\p{N}’]+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (new Set(boxes.map((box) => box.top)).size > 1)
        faults.add(`“${word}” is broken in <${parent.localName}>`);
      if (!mayRunOver && boxes.some((box) => box.left < 0 || box.right > root.clientWidth))
        faults.add(`“${word}” is off the page`);
    }
  }
  return [...faults];
}"""


def describe_the_site():
    """Run on the server's data. Beside the demo, two long names have just shared a title."""
    demo, owner = League.objects.get(), Player.objects.get(username="demo-ash")
    one, other, newcomer = (
        Player.objects.create(username=f"member-{n}", display_name=name)
        for n, name in enumerate(["Alexandra Featherstone", "Mary Anne Okonkwo", "Sam"])
    )
    league = found(owner, one, other, newcomer, name="The Thursday Kitchen Table")
    at = timezone.now() - timedelta(days=5)
    league.seasons.update(starts_on=at.date() - timedelta(days=9), ends_on=at.date())
    played(league, [one, other, owner], at=at, source="scored")
    played(league, [other, one, owner], at=at)
    tied = played(league, [newcomer, "Otter", owner], ["Otter", newcomer, owner], at=at)
    turn_seasons()
    catch_up()
    turn_seasons()

    home, sessions = demo.get_absolute_url(), demo.club.sessions
    played_out = [sessions.filter(game=game).last() for game in ("president", "abroasta")]
    client = Client()
    client.force_login(owner)
    ours = {
        "joint champions": league.get_absolute_url(),
        "long names": f"{league.get_absolute_url()}standings/?game=president&season=all",
        "finished season": f"{home}standings/?season={demo.seasons.first().pk}",
        "rivals": f"{home}rivals/",
        "player": reverse("player", args=[owner.pk]),
        "session": reverse("session", args=[tied.pk]),
    }
    others = [
        *(home + page for page in LEAGUE_PAGES),
        *(reverse("leagues"), reverse("new_league"), demo.nights.first().get_absolute_url()),
        *(f"{home}seasons/{demo.seasons.last().pk}/{page}" for page in ("", "end/")),
        *(reverse("player", args=[who.pk]) for who in (one, newcomer)),
        reverse("player_sessions", args=[owner.pk]) + f"?league={demo.slug}",
        *(reverse("session", args=[each.pk]) for each in played_out),
        *(reverse("replay", args=[each.pk, 1]) for each in played_out),
    ]
    print(json.dumps({"key": client.session.session_key, "named": ours, "others": others}))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since the demo is public and would show on other tests' pages."""
    with Server(tmp_path_factory.mktemp("demo")) as server:
        server.run("demo")
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def site(server):
    command = f"from {__name__} import describe_the_site; describe_the_site()"
    return json.loads(server.run("shell", "--no-imports", "--command", command))


@pytest.fixture
def page(new_page, server, site):
    page = new_page()
    page.context.add_cookies([{"name": "sessionid", "value": site["key"], "url": server.url}])
    return page


def test_no_word_is_broken_and_no_page_scrolls_sideways(page, site):
    faults = []
    for address in dict.fromkeys([*site["named"].values(), *site["others"]]):
        assert page.goto(address).ok
        expect(page.get_by_text("This round is being reviewed")).to_be_hidden(timeout=60_000)
        for width, size in WIDTHS_AND_TEXT_SIZES:
            page.set_viewport_size({"width": width, "height": 700})
            if seen := page.evaluate(FAULTS, size):
                faults.append(f"{address} at {width} px and {size}: {', '.join(seen)}")
    assert not faults, "\n".join(faults)


def test_champions_stories_and_podiums_are_accessible(page, site, snap):
    for name, address in site["named"].items():
        page.goto(address)
        assert_accessible(page)
        snap(page, f"looking-back-{name.replace(' ', '-')}")


@pytest.mark.parametrize("width", [320, 390])
def test_one_games_standings_fit_a_phone_with_no_name_on_three_lines(page, site, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(site["named"]["long names"])
    table = page.get_by_role("group", name="Standings")
    expect(table.get_by_role("columnheader", name="Rating")).to_be_visible()
    assert table.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    lines = """(names) => names.map((name) => {
      const range = document.createRange();
      range.selectNodeContents(name);
      return range.getClientRects().length;
    })"""
    assert max(table.locator("bdi").evaluate_all(lines)) <= 2


def test_a_season_offers_only_the_limit_that_its_ranking_uses(page):
    page.goto("/leagues/demo-league/seasons/new/")
    cap, fewest = page.locator("[name=weekly_cap]"), page.locator("[name=fewest_sessions]")
    expect(fewest).to_be_hidden()
    page.get_by_label("Average points").check()
    expect(cap).to_be_hidden()
    fewest.fill("")
    page.get_by_label("Total points").check()
    expect(cap).to_be_visible()
    # The browser would refuse to send the form, and could not show why.
    expect(fewest).to_be_visible()
