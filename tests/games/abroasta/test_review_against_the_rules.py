"""Every claim of the review, checked on simulated rounds by a second reading of the rules.

The oracle shares no code with the review or the rule book. It reads the stored events, keeps piles
as lists of text, and looks at the table ten times a second.
"""

from collections import Counter
from functools import cache
from itertools import groupby
from random import Random

from games.abroasta.review import race
from games.abroasta.review.accounts import review_time
from games.abroasta.review.timeline import Timeline
from games.parts.history import Sitting
from games.rules.abroasta.game import Abroasta
from games.rules.events import Slap, dump_event
from games.rules.record import Played, Record

RANKS = "A23456789TJQK"
TICK = 100
KINDS = (
    *("could open", "took its place", "went out", "clock had to", "next card"),
    *("could have gone", "4♣ fitted for", "bad luck", "still free", "stood free", "clock picked"),
    *("on top", "hard to tell", "stand-in"),
)


def a_round(seed):
    """Random legal moves at uneven times, by hands of uneven speed that often overlook the 4♣."""
    chance = Random(seed)
    players = chance.choice([2, 3, 4, 4, 5, 6])
    options = {"limit": 10, "four_of_clubs": chance.choice(["hand", "hand_or_pile"])}
    movers = [None] * chance.choice([8, 1000]) + ["bot", "clock"]
    pace = [1, 3, 5, 5, 8, 10, 10, 15, 20, 29, 30, 45][: chance.choice([2, 12, 12])]
    speeds = [chance.choice([1, 2, 8]) for _ in range(players)]
    game, events, now = Abroasta.start(players, options), [], 0
    event = game.opening_deal(chance)
    while True:
        now += TICK * chance.choice(pace)
        lost = {"lost": 1} if isinstance(event, Slap) and chance.random() < 0.2 else {}
        events.append(dump_event(event) | {"at": now, "by": chance.choice(movers), **lost})
        if (game := game.apply(event)).rounds:
            break
        moves = [(seat, move) for seat in game.playing for move in game.legal_moves(seat)]
        weights = [speeds[seat] / (50 if "4C" in move.cards else 1) for seat, move in moves]
        event = game.event_for(*chance.choices(moves, weights)[0], chance)
    record = Record("abroasta", [f"P{seat}" for seat in range(players)], options, events)
    sitting = Sitting(record.players, range(players), show_pile_sizes=chance.random() < 0.5)
    return record, Played([], list(zip(events, record.steps(), strict=True))), sitting


class Oracle:
    def __init__(self, record):
        self.events, self.tables = record.events, []
        self.fours_count = record.options["four_of_clubs"] == "hand_or_pile"
        hands = [[str(card) for card in hand] for hand in self.events[0]["hands"]]
        places, piles = ["A" + "SDHC"[n % 4] for n in range(len(hands))], []
        for event in self.events:
            if event["type"] == "lay":
                hands[event["seat"]].remove(event["card"])
                if "pile" in event:
                    piles[event["pile"]].append(str(event["card"]))
                else:
                    places.remove(event["card"])
                    piles.append([str(event["card"])])
            wanted = {RANKS[(RANKS.index(pile[-1][0]) + 1) % 13] for pile in piles}
            self.tables.append([{c for c in h if c[0] in wanted or c in places} for h in hands])
        self.hands, self.piles = hands, piles + [[ace] for ace in places]
        self.slaps = {e["seat"]: (n, e) for n, e in enumerate(self.events) if e["type"] == "slap"}
        self.lays = [event for event in self.events if event["type"] == "lay"]
        self.go = next(event["at"] for event in self.events if event["type"] == "go")

    def present(self, seat, time):
        own = [event for event in self.events if event["seat"] == seat]
        last = [event for event in own if event["at"] <= time][-1]
        return last["by"] is None and own[own.index(last) + 1]["by"] != "bot"

    def ticks(self, seat):
        """For each tenth of a second of the race: the cards they could lay, and those they had."""
        ticks = []
        for event, after, table in zip(self.events, self.events[1:], self.tables, strict=False):
            if after["type"] == "lay":
                could = table[seat] if self.present(seat, event["at"]) else set()
                laid = [e["card"] for e in self.lays if e["seat"] == seat and e["at"] < after["at"]]
                ticks += [(could, laid)] * ((after["at"] - event["at"]) // TICK)
        return ticks

    def long_runs(self, ticks, card, progress):
        """From when to when the card could be laid, for 3 s or more, with no progress made."""
        start = self.go
        for (could, _), run in groupby(ticks, lambda tick: (card in tick[0], progress(tick[1]))):
            end = start + TICK * len(list(run))
            if could and end - start >= 3000:
                yield start, end
            start = end

    def could_have_shed_the_four(self, seat, ticks):
        own = [lay for lay in self.lays if lay["seat"] == seat]
        swapped = any(e["card"] in ("4S", "4D", "4H") and e["by"] is None for e in own)
        shed = {lay["at"] for lay in own if lay["card"] == "4C"}
        runs = self.long_runs(ticks, "4C", lambda laid: laid.count("4C"))
        return "4C" in self.hands[seat] and (swapped or any(end not in shed for _, end in runs))

    def cost(self, pile):
        return len(pile) + 8 * pile.count("4C") * self.fours_count

    def within_reach(self, seat):
        """The other piles that were free at their slap, or for 2 s in which they could slap."""
        move, slap = self.slaps[seat]
        opened = min(event["at"] for _, event in self.slaps.values())
        there = self.present(seat, slap["at"] - 1)
        return [
            (self.piles[other["pile"]], min(move, number) - 1)
            for number, other in self.slaps.values()
            if (number > move and (there or slap["by"] is None))
            or (number < move and there and not slap.get("lost") and other["at"] - opened >= 2000)
        ]


@cache
def rounds():
    made = [a_round(seed) for seed in range(100, 180)]
    return [(Oracle(record), played, sitting) for record, played, sitting in made]


@cache
def accounts():
    return [
        (oracle, played, sitting, seat, account, oracle.ticks(seat))
        for oracle, played, sitting in rounds()
        for seat, account in review_time(played, sitting).accounts.items()
    ]


def test_there_are_thousands_of_positions_and_every_kind_of_finding():
    assert sum(len(oracle.events) for oracle, _, _ in rounds()) > 4000
    kinds = Counter(
        kind
        for *_, account, _ in accounts()
        for said in (*(loss.said for loss in account.losses), *account.remarks)
        for kind in KINDS
        if kind in said
    )
    assert set(kinds) == set(KINDS)


def test_every_wait_happened_none_overlap_and_none_is_missed():
    for oracle, played, _, seat, account, ticks in accounts():
        cards = set(oracle.events[0]["hands"][seat])
        true = {(card, *run) for card in cards for run in oracle.long_runs(ticks, card, len)}
        found = {
            (wait.card, oracle.events[wait.since]["at"], oracle.events[wait.until]["at"])
            for wait in race.waits(Timeline(played), seat)
        }
        assert found <= true
        for wait in true:
            beside = [each for each in found if each[1] < wait[2] and wait[1] < each[2]]
            assert beside == [wait] or wait not in found
            assert any(end - start >= wait[2] - wait[1] for _, start, end in beside)
        for loss in account.losses:
            if loss.seconds:
                start = oracle.events[loss.move]["at"]
                end = start + round(loss.seconds * 1000)
                [card] = [c for c, *run in found if run == [start, end]]
                assert loss.said.startswith(f"The {card.sign} waited")
                below = RANKS[RANKS.index(card[0]) - 1].replace("T", "10")
                assert f"on the {below}" in loss.said or (card[0] == "A" and "open" in loss.said)


def test_the_four_is_blamed_exactly_when_it_was_kept_and_could_have_gone():
    for oracle, _, _, seat, account, ticks in accounts():
        blamed = [loss for loss in account.losses if "stayed in hand" in loss.said]
        assert len(blamed) == oracle.could_have_shed_the_four(seat, ticks)
        for loss in blamed:
            assert loss.points == 8
            assert "4C" in oracle.tables[loss.move][seat]
        if any("bad luck" in remark for remark in account.remarks):
            assert "4C" in oracle.hands[seat]
            assert not list(oracle.long_runs(ticks, "4C", bool))


def test_a_better_pile_was_within_reach_and_saves_at_least_what_is_said():
    for oracle, _, sitting, seat, account, _ in accounts():
        taken, others = oracle.piles[oracle.slaps[seat][1]["pile"]], oracle.within_reach(seat)
        blamed = [loss for loss in account.losses if "A pile of" in loss.said]
        for loss in blamed:
            assert f" {len(taken)} card" in loss.said.split(".")[0]
            assert any(
                f"A pile of {len(pile)} card" in loss.said
                and move == loss.move
                and 0 < loss.points <= oracle.cost(taken) - oracle.cost(pile)
                and (sitting.show_pile_sizes or taken[-1] == "4C" or len(taken) - len(pile) >= 3)
                for pile, move in others
            )
        if sitting.show_pile_sizes and not oracle.fours_count:
            best = max((len(taken) - len(pile) for pile, _ in others), default=0)
            assert [loss.points for loss in blamed] == [best] * (best > 0)


def test_the_costliest_comes_first_and_nothing_is_said_twice():
    for *_, account, _ in accounts():
        sizes = [(loss.points, loss.seconds) for loss in account.losses]
        assert sizes == sorted(sizes, reverse=True)
        assert len({loss.said for loss in account.losses}) == len(sizes) <= 5
