"""A round of each game by real clicks. The other players move only when the phone cannot."""

from contextlib import suppress

import pytest
from selenium.common import TimeoutException

from tests.browser.tables import MOMENT
from tests.engines.guests import Guests

CARDS = "#hand [data-card]"
NARROWEST = 24
"""How much of a card must show, in pixels: the least that WCAG allows a target."""

CARD_THAT_FITS = """(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ranks = "A23456789TJQKA";
  const wanted = [
    ...all(".pile .top").map((top) => ranks[ranks.indexOf(top.dataset.key[0]) + 1]),
    ...all("[data-awaits]").map((place) => place.dataset.awaits),
  ];
  const hand = all("#hand [data-card]").map((card) => card.dataset.card);
  return hand.find((card) => wanted.some((start) => card.startsWith(start)));
})()"""


@pytest.fixture
def open_table(phone, server):
    """The phone hosts, and three guests join."""
    tables = []

    def open_table(game):
        phone.open(f"{server.url}/tables/new/")
        if phone.shows("[name=name]"):
            phone.type("[name=name]", "North")
        phone.tap(f"[name=game][value={game}]")
        phone.tap("main .primary")
        phone.wait_for("#waiting-roster li[data-key]")
        link = phone.evaluate("location.href")
        tables.append(Guests(phone, server.port, ["East", "South", "West"], link))
        seated = "document.querySelectorAll('#waiting-roster li[data-key]').length"
        phone.wait_until(lambda: phone.evaluate(seated) == 4, "The guests were not seated.")
        assert not phone.says_it_is_too_old()
        return tables[-1]

    yield open_table
    for guests in tables:
        guests.leave()


def cards_in_reach(phone):
    """How many cards the hand has, once enough of each is on the screen and under nothing."""

    widths = []

    def all_show():
        widths[:] = phone.exposed_widths(CARDS)
        return all(width >= NARROWEST for width in widths)

    with suppress(TimeoutException):
        phone.wait_until(all_show, "")
    assert min(widths, default=NARROWEST) >= NARROWEST, widths
    return len(widths)


def press_main_button(phone):
    """Deal, Ready or Go, if one is offered."""
    if move := phone.evaluate("document.querySelector('[data-main][data-move]')?.dataset.move"):
        if move == "sweep":
            # Its clock is too short to race.
            return False
        phone.tap(f"[data-move={move}]")
        phone.wait_for_no(f"[data-move={move}]")
    return bool(move)


def test_a_round_of_president(phone, open_table):
    guests, played = open_table("president"), []
    phone.tap("[data-do=start]")

    def step():
        if phone.shows("[data-play]:enabled"):
            take_turn()
        elif not press_main_button(phone):
            guests.move(passing=phone.shows(CARDS))

    def take_turn():
        held, moment = cards_in_reach(phone), phone.evaluate(MOMENT)
        playable = f"{CARDS}:not([data-ui-dimmed])"
        if can_play := phone.shows(playable):
            if not phone.shows("#hand [aria-pressed=true]"):
                phone.tap(playable)
            phone.wait_for("#hand [aria-pressed=true]")
            if not played:
                phone.snap("president")
        phone.tap("[data-play]")
        phone.wait_until(lambda: phone.evaluate(MOMENT) != moment, "The turn was not taken.")
        assert (cards_in_reach(phone) < held) == can_play
        played.extend([moment] * can_play)

    guests.play_until(CARDS, step)
    assert cards_in_reach(phone) == 7
    guests.play_until(".hierarchy", step)
    phone.snap("president-result")
    assert played


def test_a_round_of_abroasta(phone, open_table):
    guests, laid = open_table("abroasta"), []
    phone.tap("[data-do=start]")

    def step():
        if not press_main_button(phone) and not phone.shows("[data-phase=race]"):
            guests.move()

    def race():
        if card := phone.evaluate(CARD_THAT_FITS):
            cards_in_reach(phone)
            phone.tap(f"#hand [data-card='{card}']")
            phone.wait_for(f".pile .top[data-key='{card}']")
            laid.append(card)
        else:
            guests.move()

    guests.play_until("[data-phase=race]", step)
    assert cards_in_reach(phone) == 13
    phone.snap("abroasta-race")
    guests.play_until("[data-phase=slap]", race)
    assert laid

    if not phone.shows("[data-phase=slap][data-my-turn]"):
        guests.move()
    phone.wait_for("[data-phase=slap][data-my-turn]")
    number = phone.evaluate("document.querySelector('.pile:not(.taken)').dataset.pile")
    pile = f".pile[data-pile='{number}']"
    # The piles take no slap while they are on their way to the thumbs.
    phone.wait_until(lambda: phone.tap(pile) or phone.shows(f"{pile}.taken"), "No slap landed.")
    assert "North" in phone.evaluate(f"document.querySelector({pile!r}).textContent")
    phone.snap("abroasta-slap")
    guests.play_until(".sheet-of-scores")
    phone.snap("abroasta-result")


def test_the_rules_show_only_the_fields_that_a_preset_leaves_open(phone, open_table):
    def shown():
        visible = "(name) => Boolean(document.querySelector(`[name=${name}]`).offsetParent)"
        return phone.evaluate(f"['whole_deck', 'hand_size'].filter({visible})")

    open_table("president")
    phone.tap(".options summary")
    assert shown() == ["hand_size"]
    for choice, left_open in [
        ("[value=own]", ["whole_deck", "hand_size"]),
        ("[name=whole_deck]", ["whole_deck"]),
        ("[value=full-deck]", []),
    ]:
        phone.tap(f"#setup {choice}")
        phone.wait_for("[data-saved]")
        phone.wait_until(lambda: shown() == left_open, f"After {choice}.")  # noqa: B023


def test_a_scripts_error_would_be_noticed(phone, server):
    phone.open(f"{server.url}/join/")
    phone.cause_an_error()
    assert "fields.js" in phone.wait_until(phone.new_errors, "No error was noted.")[0]
