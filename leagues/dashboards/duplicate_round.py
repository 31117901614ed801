"""One round of a duplicate sitting as its page lays it out, with what could not be compared."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from games.registry import SPECS
from games.rules.cards import RANKS, Cards, in_rank_order
from games.rules.messages import Message
from games.rules.record import Step
from leagues.dashboards.duplicate import Dealt, Holding, Table


class Chair(NamedTuple):
    number: int
    cards: Cards
    title: str


class Hand(NamedTuple):
    cards: Cards
    holders: list[tuple[Holding, str]]
    """The best first, each with the title that they began the round with."""

    @property
    def title(self) -> str:
        """If all had the same. The last chair of a small table is not last at a larger one."""
        titles = {title for _, title in self.holders}
        return titles.pop() if len(titles) == 1 else ""


class LaidOut(NamedTuple):
    shared: list[Hand]
    lone: list[Hand]
    """Held at one table only."""
    played: list[Dealt]
    gaps: list[Message]

    @property
    def has_titles(self) -> bool:
        return any(title for hand in self.shared for _, title in hand.holders)


def lay_out(
    number: int,
    hands: Sequence[Sequence[Holding]],
    tables: Sequence[Table],
    sealed: Collection[int],
) -> LaidOut:
    """``hands`` and ``tables`` are one sitting's."""
    hands = [holders for holders in hands if holders[0].dealt.number == number]
    played = {each.dealt.table: each.dealt for holders in hands for each in holders}
    chairs = {table: _chairs(dealt) for table, dealt in played.items()}

    def chair_of(holding: Holding) -> Chair:
        return chairs[holding.dealt.table][holding.placing.seat.number]

    shared: list[Hand] = []
    lone: list[Hand] = []
    for holders in sorted(hands, key=lambda h: (h[0].dealt.table.number, chair_of(h[0]).number)):
        ranked = sorted(holders, key=lambda each: (each.result, each.dealt.table.number))
        hand = Hand(chair_of(holders[0]).cards, [(each, chair_of(each).title) for each in ranked])
        (shared if len(holders) > 1 else lone).append(hand)
    gaps = [gap for table in tables for gap in _gaps(table, tables, played, lone, sealed)]
    return LaidOut(shared, lone, [played[table] for table in tables if table in played], gaps)


def _chairs(dealt: Dealt) -> dict[int, Chair]:
    """By seat, with the cards as dealt and in the order in which the game shows them."""
    session = dealt.table.session
    spec = SPECS[session.game]
    before = spec.rules.resume(session.options, dealt.checkpoint)
    after, history = before.apply(dealt.deal), spec.history
    if history.reviewer:
        hands = history.reviewer.hands_dealt(Step(dealt.deal, before, after))
    else:
        hands = [in_rank_order(hand, RANKS) for hand in dealt.deal.hands]
    opened = history.open_hands(after, after) if history.open_hands else []
    titles = {each.seat: each.title for each in opened}
    return {
        seat: Chair(n, hands[seat], titles.get(seat, "")) for n, seat in enumerate(after.playing)
    }


def _gaps(
    table: Table,
    tables: Sequence[Table],
    played: dict[Table, Dealt],
    lone: Sequence[Hand],
    sealed: Collection[int],
) -> Iterator[Message]:
    session, n = table.session, table.number
    if session.ended_at and not session.started_at:
        return
    fellows = [t for t in tables if t != table and t.session.deals_id == session.deals_id]
    unmatched = sum(hand.holders[0][0].dealt.table == table for hand in lone)
    if table.is_void:
        yield Message("The result of table {number} is void, so it is not scored.", number=n)
    if session.deals_id in sealed:
        yield Message("Table {number} has other deals, which are still being played.", number=n)
    elif session.deals_id is None or not fellows:
        yield Message("No other table had the deals of table {number}.", number=n)
    elif table not in played and session.ended_at:
        yield Message("Table {number} ended without finishing this round.", number=n)
    elif table not in played:
        yield Message("Table {number} has not finished this round.", number=n)
    elif unmatched and (sizes := {played[t].players for t in fellows if t in played}):
        yield _why_unmatched(played[table], unmatched, sizes)


def _why_unmatched(dealt: Dealt, unmatched: int, other_sizes: Collection[int]) -> Message:
    number = dealt.table.number
    if dealt.players in other_sizes:
        return Message("Table {number} had other rules, and so other hands.", number=number)
    if unmatched == dealt.players:
        return Message.plural(
            "Only table {number} had {count} player, and so it was dealt other hands.",
            "Only table {number} had {count} players, and so it was dealt other hands.",
            dealt.players,
            number=number,
        )
    return Message.plural(
        "Table {number} differed in size, so {count} of its hands was held nowhere else.",
        "Table {number} differed in size, so {count} of its hands were held nowhere else.",
        unmatched,
        number=number,
    )
