"""The crash benchmark's zeros are worth something only if it can count to one."""

from collections import Counter

from tests.bench.crash_audit import doubled, kept

JOURNAL = [("North deals.", 1), ("East passes.", 2), ("South passes.", 9)]


def test_a_move_that_the_journal_lacks_is_lost():
    assert kept([("East passes.", 3), ("South passes.", 10)], JOURNAL) == range(1, 3)
    assert kept([("East passes.", 3), ("West passes.", 10)], JOURNAL) == range(1, 2)


def test_a_move_that_was_made_again_after_a_crash_is_still_lost():
    assert kept([("East passes.", 3), ("South passes.", 4)], JOURNAL) == range(1, 2)


def test_one_tap_that_made_two_moves_is_doubled():
    sent = Counter([(1, "0.4", "pass")])
    assert doubled(sent, [[1, "0.4", "pass"]]) == 0
    assert doubled(sent, [[1, "0.4", "pass"], [1, "0.8", "pass"]]) == 1
