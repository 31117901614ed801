import pytest

from games.rules.president.house_rules import EVERY_RULE
from games.rules.president.presets import PRESETS
from tests.forms import words_of
from tests.games.live.handlers.test_house_rules import always_deal, reign  # noqa: F401
from tests.games.views.site import address
from tests.guards.world import browser_of

pytestmark = pytest.mark.usefixtures("one_server")


def page_of(live, player=None):
    return browser_of(player).get(address("table_rules", live.session))


def test_the_general_page_has_every_rule(client):
    words = words_of(client.get("/rules/president/"))
    assert "For 4 to 16 players." in words
    assert [rule.name for rule in EVERY_RULE if f"{rule.name}." not in words] == []
    assert "drink" not in words_of(client.get("/rules/president/?family")).lower()


def test_a_tables_page_has_only_what_is_true_there(table):
    words = words_of(page_of(table(options=PRESETS["daifugo"].options)))
    for true in ("Jokers.", "downfall", "The whole deck is dealt.", "wait for the next trick"):
        assert true in words
    for false in ("2 beats anything", "Four clears", "7 cards", "play again later", "Leads."):
        assert false not in words


def test_it_speaks_of_forfeits_and_of_a_large_tables_second_deck(table):
    words = words_of(page_of(table(people=13, options={"social": "4"}, family_friendly=True)))
    assert "Whenever a 4 is played, everyone does a forfeit." in words
    assert "Two decks." in words
    assert "drink" not in words


def test_abroastas_has_the_tables_limit(table):
    words = words_of(page_of(table("abroasta", options={"limit": 50})))
    assert "When someone reaches 50" in words
    assert "100" not in words


def test_added_rules_show_until_struck_out_and_after_the_end(reign):  # noqa: F811
    north, east, *_ = reign.tabs
    east.send(do="add_rule", text="Lfet hands")
    east.send(do="strike_rule", seat=1, text="Lfet hands")
    east.send(do="add_rule", text="<b>Left</b> hands")
    north.send(do="end")
    page = page_of(reign, north.player)
    assert "Our rule: No <i>names</i> East has added: <b>Left</b> hands" in words_of(page)
    assert "Lfet" not in page.text


def test_it_is_closed_to_whoever_the_table_is(table):
    live = table()
    live.host.send(do="remove", seat=1, name="East")
    assert page_of(live, live.tabs[1].player).status_code == 403
    live.host.send(do="lock", on=1)
    assert page_of(live).status_code == 403
    assert page_of(live, live.tabs[2].player).status_code == 200
