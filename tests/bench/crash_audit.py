"""Holds what the crash benchmark's players saw and sent against the journals."""

from collections import Counter

ROUNDING = 0.002
NOTHING = {"lines": [], "moves": []}


def audit(crews, books):
    figures = Counter(moves_seen=0, lost=0, doubled=0)
    for crew in crews:
        for code, stretches in crew.stretches.items():
            journal = books["tables"].get(code, NOTHING)
            found = [kept(stretch, journal["lines"]) for stretch in stretches]
            figures["moves_seen"] += len(set().union(*found))
            figures["lost"] += sum(map(len, stretches)) - sum(map(len, found))
            figures["doubled"] += doubled(crew.sent[code], journal["moves"])
    finished = sum(table["finished"] for table in books["tables"].values())
    return {**figures, "sessions_finished": finished, "wrong_standings": books["wrong_standings"]}


def kept(seen, journal):
    """The numbers of the events that one socket was shown, which must be an unbroken run.

    An event must be older than its showing, or a lost move that was made again would pass.
    """
    best = range(0)
    for start in range(len(journal)):
        end = start
        for (text, seen_at), (written, made_at) in zip(seen, journal[start:], strict=False):
            if text != written or made_at > seen_at + ROUNDING:
                break
            end += 1
        best = max(best, range(start, end), key=len)
    return best


def doubled(sent, moves):
    """Moves that the journal has more often than their player sent them."""
    return (Counter(map(tuple, moves)) - sent).total()
