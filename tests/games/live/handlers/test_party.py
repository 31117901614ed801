import pytest

from games.access.people import Person
from games.live.commands import Refresh


@pytest.fixture
def ranked(short_game):
    """The table and its tabs from President down, after the establishing round."""

    def ranked(**setup):
        live = short_game(**setup)
        live.finish_round()
        return live, *(live.tabs[seat] for seat in live.game.order)

    return ranked


def test_an_order_pops_up_for_its_target_who_acknowledges_it(ranked):
    _, president, vice, normal, _ = ranked()
    assert president.move("drink", target=normal.seat) is None
    assert "orders you a drink" in normal.text("banners")
    assert vice.text("banners") == ""
    assert vice.text(f"seat-{normal.seat}").endswith(" 1")
    assert "has not answered" in president.move("drink", target=normal.seat)
    normal.send(do="acknowledge")
    assert normal.text("banners") == ""


def test_orders_go_only_down_the_hierarchy(ranked):
    _, president, vice, normal, asshole = ranked()
    assert vice.move("drink", target=president.seat) == "They outrank you."
    assert "Only the President" in vice.move("refill", target=asshole.seat)
    assert asshole.move("drink", target=asshole.seat) is None
    president.move("refill", target=normal.seat)
    assert "sends you to fetch a refill" in normal.text("banners")
    assert f"sends {normal.player.name} for a refill" in asshole.feed


def test_tallies_outlast_the_round_and_a_restart(venue, ranked):
    live, president, *_, asshole = ranked()
    president.move("drink", target=asshole.seat)
    live.finish_round()
    venue.restart()
    president.open()
    assert president.text(f"seat-{asshole.seat}").endswith(" 1")


@pytest.mark.parametrize("limit", [0, 1])
def test_a_player_can_opt_out_or_set_a_cap(venue, ranked, limit):
    live, president, vice, _, asshole = ranked()
    person = Person.of(asshole.player)._replace(drink_limit=limit)
    venue.post(live.session.pk, Refresh(person))
    answers = [tab.move("drink", target=asshole.seat) for tab in (president, vice)]
    assert answers.count(None) == limit
    assert "is sitting out the drinks" in answers[-1]


def test_a_flood_of_orders_is_throttled(venue, ranked):
    _, president, *_ = ranked()
    answers = [president.move("drink", target=president.seat) for _ in range(5)]
    assert answers.count(None) == 3
    venue.wait(10)
    assert president.move("drink", target=president.seat) is None


def test_a_family_friendly_table_says_neither_word(ranked):
    _, president, _, _, scum = ranked(family_friendly=True)
    president.move("drink", target=scum.seat)
    assert "orders you a forfeit" in scum.text("banners")
    assert "Scum" in president.text("result")
    for tab in (president, scum):
        words = " ".join([tab.feed, *map(tab.text, tab.regions)]).lower()
        assert "asshole" not in words
        assert "drink" not in words


def test_chat_reaches_everyone_as_text_and_stays_out_of_the_record(short_game, guest):
    live = short_game()
    live.visitor(guest("<b>")).send(do="say", text="<img src=x>\x00 hello")
    assert "<bdi>&lt;b&gt;</bdi>" in live.host.feed
    assert "&lt;img src=x&gt; hello" in live.visitor(guest("Late")).feed
    assert len(live.events) == 1


def test_chat_has_limits(short_game):
    north = short_game().host
    assert north.send(do="say", text="x" * 201) == "Keep it to 200 characters."
    assert north.send(do="react", emoji="<b>") == "That is not one of the reactions."
    answers = [north.send(do="react", emoji="👏") for _ in range(8)]
    assert answers.count(None) == 6
