"""The keys at a table, with hands that were dealt for the purpose."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.rules.cards import RANK_LETTERS, RANKS
from games.words import in_words
from tests.browser.conftest import DESKTOP
from tests.browser.tables import open_table

# For ``cardnight shell``. A name that no guest has is a bot's.
SET_THE_TABLE = """
from django.utils import timezone
from accounts.models import Player
from games.history.records import store_record
from games.models import GameSession
from games.rules.record import Record

record = Record.parse({record!r}.encode())
players = [Player.objects.filter(display_name=name).last() for name in record.players]
session = store_record(record, players, timezone.now())
GameSession.objects.filter(pk=session.pk).update(
    code={code!r}, host=players[0], status="playing", ended_at=None, paused=True
)
"""


@pytest.fixture
def in_mid_round(new_page, server):
    """The pages of the first seats at a table where these events have happened."""

    def in_mid_round(code, people, **record):
        pages = [new_page(DESKTOP) for _ in range(people)]
        for page, name in zip(pages, record["players"], strict=False):
            open_table(page, "President", name)
        script = SET_THE_TABLE.format(record=json.dumps({"format": 1} | record), code=code)
        server.run("shell", "--command", script)
        for page in pages:
            page.clock.install()
            page.goto(f"/t/{code}/")
            expect(page.locator("#hand [data-card]").first).to_be_visible()
        # Only now, so that no clock runs while the pages load.
        pages[0].keyboard.press("y")
        for page in pages:
            expect(page.locator("#banners button")).to_have_count(0)
        return pages

    return in_mid_round


def card(page, name):
    return page.locator(f"#hand [data-card='{name}']")


def suits(letters):
    return [rank + suit for suit in letters for rank in RANKS]


def test_abroasta_keys_do_what_their_player_meant(in_mid_round):
    opening, *run, _ = suits("DH")
    events = [
        {"type": "deal", "seat": 1, "hands": [suits("SC"), suits("DH")]},
        {"type": "ready", "seat": 0},
        {"type": "go", "seat": 1},
        {"type": "lay", "seat": 1, "card": opening},
        *({"type": "lay", "seat": 1, "card": each, "pile": 0} for each in run),
    ]
    me, rival = in_mid_round("KEYSAB", 2, game="abroasta", players=["Kit", "Lou"], events=events)

    me.keyboard.press("a")
    expect(card(me, "AS")).to_have_count(0)
    expect(card(me, "AC")).to_be_visible()

    for key in ("ArrowRight", "ArrowRight"):
        me.keyboard.press(key)
    me.keyboard.down("Enter")
    expect(card(me, "2S")).to_have_count(0)
    expect(card(me, "2C")).to_be_focused()
    me.keyboard.down("Enter")
    me.keyboard.up("Enter")
    assert me.locator("#hand [data-ui-sent], #hand[data-ui-locked]").count() == 0

    me.clock.pause_at(datetime.now(UTC) + timedelta(seconds=1))
    rival.keyboard.press("k")
    expect(me.locator("[data-phase=slap]")).to_be_visible()
    me.keyboard.press("2")
    expect(me.locator("#toast")).to_have_text("The race is over.")
    rival.keyboard.press("2")
    expect(me.locator("[data-phase=slap][data-my-turn]")).to_be_visible()
    me.keyboard.press("1")
    expect(me.locator(".sheet-of-scores")).to_be_visible()


def test_president_keys_pick_only_what_can_be_played_and_keep_the_focus(in_mid_round):
    hands = [["9S", "9D", "KS"], ["3S", "3D", "3H"], ["4S", "4D", "4H"], ["5S", "6S", "7S"]]
    events = [
        {"type": "deal", "seat": 2, "hands": hands},
        {"type": "play", "seat": 3, "cards": ["5S"]},
    ]
    players = ["Max", "Otter", "Wren", "Fox"]
    [me] = in_mid_round(
        "KEYSPR", 1, game="president", players=players, options={"hand_size": 3}, events=events
    )
    picked = me.locator("#hand [aria-pressed=true]")

    for expected in (1, 0):
        me.keyboard.press("9")
        expect(picked).to_have_count(expected)

    for key in ("ArrowLeft", "Enter", "Space"):
        me.keyboard.press(key)
    expect(card(me, "KS")).to_have_count(0)
    expect(card(me, "9D")).to_be_focused()


def test_the_keys_are_the_letters_on_the_readers_cards(in_mid_round, snap):
    events = [
        {"type": "deal", "seat": 1, "hands": [suits("DH"), suits("SC")]},
        {"type": "ready", "seat": 0},
        {"type": "go", "seat": 1},
        {"type": "lay", "seat": 1, "card": "AS"},
        *({"type": "lay", "seat": 1, "card": f"{rank}S", "pile": 0} for rank in "23456789T"),
    ]
    me, _ = in_mid_round("KEYSDE", 2, game="abroasta", players=["Ada", "Bo"], events=events)
    me.goto("/t/KEYSDE/?language=de")
    held = me.locator("#hand [data-card]")
    expect(held).to_have_count(26)
    me.keyboard.press("?")
    snap(me, "keys-in-german")
    diamonds = me.locator("#keys [data-picks=AD]").inner_text()
    me.keyboard.press("Escape")
    snap(me, "cards-in-german")

    # The English letter for the jack, and the German for the queen.
    for left, key in ((25, "J"), (24, in_words(RANK_LETTERS["Q"], "de"))):
        me.keyboard.press(key.lower())
        expect(held).to_have_count(left)
    expect(card(me, "AD")).to_be_visible()
    me.keyboard.press(diamonds.lower())
    expect(card(me, "AD")).to_have_count(0)
