"""The podium at a table's end, which must rank as the session's score sheet does."""

import re

import pytest

from accounts.avatars import DEFAULT
from games.podium import Placed, Podium
from games.sheets import load_sheets


def podium(tab):
    steps = re.findall(r'<li[^>]* value="(\d)">(.*?)</li>', tab.regions["ending"])
    return {name: int(place) for place, html in steps for name in re.findall("<bdi>(.*?)<", html)}


@pytest.mark.parametrize(("game", "rounds"), [("president", 1), ("president", 3), ("abroasta", 2)])
def test_the_podium_has_the_first_three_places_of_the_score_sheet(venue, table, game, rounds):
    live = table(game, options={"hand_size": 3} if game == "president" else {"limit": 500}).start()
    for _ in range(rounds):
        assert live.host.regions["ending"] == ""
        live.finish_round()
    live.host.send(do="end")
    [sheet] = load_sheets([live.session])
    best = {sheet.seats[seat].name: place for seat, place in sheet.places().items() if place <= 3}
    assert podium(live.host) == best
    assert live.host.text("ending").startswith(min(best, key=best.get))

    venue.restart()
    live.host.open()
    assert podium(live.host) == best


def test_a_session_with_no_finished_round_has_no_winner(short_game):
    live = short_game()
    live.host.send(do="end")
    assert live.host.regions["ending"] == ""
    assert "No round was finished" in live.host.text("result")


@pytest.mark.parametrize(
    ("places", "steps"),
    [
        ([4, 3, 2, 1], {1: "D", 2: "C", 3: "B"}),
        ([1, 1, 3, 4], {1: "AB", 3: "C"}),
        ([1, 2, 2, 4], {1: "A", 2: "BC"}),
        ([1, 1, 1, 1], {1: "ABCD"}),
    ],
)
def test_those_who_tie_share_a_step(places, steps):
    found = Podium.of(Placed(*each, DEFAULT) for each in zip(places, "ABCD", strict=True))
    assert {s.place: "".join(each.name for each in s.people) for s in found.steps} == steps
    assert "".join(found.winners) == steps[1]
