from games.history.records import store_record
from games.history.tasks import count_round_stats
from games.models import RoundStats
from games.rules.record import Record
from tests.leagues.evenings import MONDAY, simulated

HANDS = [["3S", "5D", "2C"], ["4H", "4C", "KD"], ["9S", "TS", "AH"], ["6C", "JD", "QH"]]


def play(seat, cards, **more):
    return {"type": "play", "seat": seat, "cards": cards.split(), **more}


def move(kind, seat, **more):
    return {"type": kind, "seat": seat, **more}


ROUND = [
    move("deal", 3, hands=HANDS),
    *(play(0, "3S"), play(1, "KD"), play(2, "AH"), move("pass", 3, by="clock"), play(0, "2C")),
    move("sweep", 3),
    *(
        play(0, "5D"),
        move("pass", 1),
        play(2, "9S"),
        play(3, "JD"),
        move("pass", 1),
        move("pass", 2),
    ),
    move("sweep", 3),
    *(play(3, "6C"), move("pass", 1), play(2, "TS"), play(3, "QH")),
]


def figures(session, number, *names):
    rows = RoundStats.objects.filter(placing__round__session=session, placing__round__number=number)
    return list(rows.order_by("placing__seat__number").values_list(*names))


def test_a_round_of_president_is_counted_as_it_was_played(make_player):
    # The second round is the first again, with each hand passed to whoever now has its chair.
    chair = [0, 2, 3, 1]
    hands = [HANDS[chair.index(seat)] for seat in range(4)]
    again = [event | {"seat": chair[event["seat"]]} for event in ROUND]
    again[0]["hands"] = hands
    orders = [move("drink", 0, target=1), move("drink", 1, target=1)]
    events = [*ROUND, *orders, again[0], move("refill", 0, target=2), *again[1:]]
    timed = [event | {"at": 1000 * n} for n, event in enumerate(events)]
    people = [make_player(name) for name in "NESW"]
    session = store_record(
        Record("president", list("NESW"), {"hand_size": 3}, timed), people, MONDAY
    )
    count_round_stats(session.pk)
    assert figures(session, 1, "title_before", "tricks_won", "passes", "twos", "move_ms") == [
        ("", 1, 0, 1, 1000),
        ("", 0, 3, 0, 1000),
        ("", 0, 1, 0, 1000),
        ("", 2, 1, 0, 1000),
    ]
    assert figures(session, 2, "title_before", "orders_given", "orders_received") == [
        ("president", {"1": 1, "2": 1}, 0),
        ("asshole", {}, 1),
        ("vice_president", {}, 1),
        ("normal", {}, 0),
    ]
    assert figures(session, 1, "cards_laid", "slap_ms") == [(None, None)] * 4


def test_a_round_of_abroasta_agrees_with_its_events(make_player):
    session = simulated(None, "abroasta", [make_player(name) for name in "NESW"], settle=False)
    first = session.rounds.first()
    events = session.events.filter(number__lte=first.last_event)
    slaps = list(events.filter(data__type="slap"))
    slaps[1].data["lost"], slaps[2].data["by"] = 2, "clock"
    events.bulk_update(slaps, ["data"])
    count_round_stats(session.pk)

    stats = {each.seat.number: each.stats for each in first.placings.all()}
    finisher, second, slow, _ = (stats[slap.data["seat"]] for slap in slaps)
    go, last = events.get(data__type="go").data, events.filter(data__type="lay").last().data
    assert (finisher.cards_left, finisher.cards_laid) == (
        0,
        len(events[0].data["hands"][last["seat"]]),
    )
    assert finisher.pace == 60_000 * finisher.cards_laid / (last["at"] - go["at"])
    assert finisher.slap_ms == slaps[0].data["at"] - last["at"]
    assert (second.slap_ms, second.slaps_lost) == (slaps[1].data["at"] - slaps[0].data["at"], 2)
    assert slow.slap_ms is None
    assert all(each.pile + 8 * each.fours == each.placing.score for each in stats.values())


def test_jokers_eights_socials_and_a_downfall_are_counted_and_shown(make_player, client):
    sets = [["3S", "3D", "3H"], ["4S", "4D", "4H"], ["5S", "5D", "5H"], ["6S", "6D", "7H"]]
    wild = [["3S", "3D", "KH"], ["8S", "XR", "4H"], ["7S", "XB", "TH"], ["9S", "9D", "JH"]]
    events = [
        move("deal", 3, hands=sets),
        *(play(seat, " ".join(sets[seat])) for seat in range(3)),
        move("deal", 3, hands=wild),
        *(play(0, "3S 3D"), play(1, "XR 8S"), move("sweep", 3), play(1, "4H")),
        move("toast", 1, rule="social", targets=[0, 1]),
        *(play(2, "7S"), play(3, "9S"), play(2, "TH"), move("pass", 3), move("sweep", 3)),
        play(2, "XB"),
    ]
    rules = dict.fromkeys(["jokers", "eight_clears", "downfall", "no_finish_on_two"], True)
    record = Record("president", list("NESW"), {"hand_size": 3, "social": "4", **rules}, events)
    people = [make_player(name) for name in "NESW"]
    session = store_record(record, people, MONDAY)
    count_round_stats(session.pk)
    assert figures(session, 1, "falls") == [(None,)] * 4
    assert figures(session, 2, "jokers", "eights", "socials", "falls", "drops") == [
        (0, 0, 0, 1, 0),
        (1, 1, 1, None, 0),
        (1, 0, 0, None, 1),
        (0, 0, 0, None, 0),
    ]
    assert figures(session, 2, "toasts") == [(1,), (1,), (0,), (0,)]
    client.force_login(people[0])
    assert "Fell as President" in client.get(f"/sessions/{session.pk}/").text
