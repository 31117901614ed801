"""Each viewer at a table reads their own language."""

import pytest

from games.rules.president.house_rules import HOUSE_RULES
from tests.games.live.kit import Tab
from tests.pseudo_language import DUAL, english_in, narrowed, widened

EVERY_HOUSE_RULE = {rule.key: True for rule in HOUSE_RULES} | {"rounds": 3}
NAMES = {"North", "East", "South", "West", "Otter"}


def beside_the_names(html):
    for name in NAMES:
        html = html.replace(name, "")
    return html


def switch(tab, language):
    tab.language = language
    tab.reload()
    return tab


@pytest.mark.parametrize(
    ("game", "setup"),
    [
        ("president", {"options": EVERY_HOUSE_RULE}),
        ("president", {"options": {"rounds": 2}, "family_friendly": True, "listed": True}),
        ("abroasta", {"options": {"limit": 30}, "show_pile_sizes": True}),
    ],
)
def test_two_players_at_one_table_each_read_their_own(venue, table, pseudo_language, game, setup):
    live = table(game, **setup)
    north, east = switch(live.host, pseudo_language), live.tabs[1]
    north_in_english = Tab(venue, live.session, north.player)
    north.send(do="add_bot", level="casual")
    live.start()

    def they_agree():
        for region in north.regions:
            assert narrowed(north.text(region)) == narrowed(north_in_english.text(region))
        if north.next_move() is None and "data-give" in "".join(
            t.regions["actions"] for t in live.tabs
        ):
            venue.wait(30)
        return north.over

    live.play_until(they_agree)
    assert narrowed(north.feed).endswith(narrowed(east.feed))
    assert english_in(beside_the_names("".join(north.frames))) == set()
    assert widened("Finished") in north.text("status")
    assert "Finished" in east.text("status")
    assert not any("\uff21" <= letter <= "\uff5a" for letter in "".join(east.frames))


def test_refusals_orders_and_news_are_worded_for_each_reader(short_game, pseudo_language):
    live = short_game()
    north, east, south = live.host, switch(live.tabs[1], pseudo_language), live.tabs[2]
    assert east.move("play", "4S") == widened("It is not your turn.")
    assert south.move("play", "6S") == "It is not your turn."
    north.send(do="pause")
    assert f"North {widened('calls “Hold on”.')}" in east.feed
    assert east.text("banners") == widened("Hold on: the table is paused. Carry on")
    assert south.text("banners") == "Hold on: the table is paused. Carry on"


def test_the_play_button_has_each_play_in_its_readers_words(short_game, pseudo_language):
    north = short_game().host
    assert north.data("actions", "plays") == ["31a 3;91a 9;92two 9s;"]
    assert switch(north, pseudo_language).data("actions", "plays") == [
        f"31{widened('a 3')};91{widened('a 9')};92{widened('two 9s')}{DUAL};"
    ]


def test_what_someone_types_is_never_translated(short_game, pseudo_language):
    live = short_game()
    east = switch(live.tabs[1], pseudo_language)
    live.host.send(do="say", text="It is not your turn.")
    live.host.send(do="say", text="{name} passes.")
    assert "It is not your turn." in east.feed
    assert "{name} passes." in east.feed


def test_a_count_takes_the_plural_form_of_the_readers_language(table, pseudo_language):
    live = table(people=1)
    north = switch(live.host, pseudo_language)
    offers = []
    for _ in range(3):
        offers.append(north.text("waiting-controls"))
        north.send(do="add_bot", level="casual")
    assert offers == [
        widened("Start with 3 bots"),
        widened("Start with 2 more bots") + DUAL,
        widened("Start with 1 more bot"),
    ]
