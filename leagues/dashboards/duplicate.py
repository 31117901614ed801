"""A duplicate night's scores: each result against those of others who held the same hand."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from django.db.models import F, OuterRef, Subquery

from accounts.models import Player
from accounts.names import alphabetical
from games.access.seals import is_open_to
from games.daily.matchpoints import Share, share
from games.models import Event, GameSession, Placing, Round
from games.rules.cards import Cards
from games.rules.events import Deal, parse_event
from games.rules.fields import Json
from games.rules.ranking import places_by
from games.sheets import Sheet, load_sheets
from leagues.models import GameNight, Result


class Table(NamedTuple):
    session: GameSession
    sitting: int
    number: int
    """In its sitting, as on the night's page."""
    is_void: bool


class Dealt(NamedTuple):
    """One finished round at one table."""

    table: Table
    number: int
    deal: Deal
    checkpoint: Json
    players: int


@dataclass
class Holding:
    """What one seat made of its hand."""

    dealt: Dealt
    placing: Placing
    counts: bool
    """Whether it earns points, and others earn them against it."""
    share: Share = field(default_factory=Share)

    @property
    def hand(self) -> tuple[int | None, int, Cards]:
        """Equal for those who were dealt the very same cards, whatever their tables' sizes."""
        cards = tuple(sorted(self.dealt.deal.hands[self.placing.seat.number]))
        return self.dealt.table.session.deals_id, self.dealt.number, cards

    @property
    def result(self) -> int | Fraction:
        """The score, or else the share of the table that finished ahead. Lower is better."""
        if self.placing.score is not None:
            return self.placing.score
        return Fraction(self.placing.place - 1, self.dealt.players - 1)


class Ranked(NamedTuple):
    rank: int
    player: Player
    share: Share


def tables_at(night: GameNight) -> list[Table]:
    made = night.tables.select_related("session__deals").order_by("pk")
    tables, counts = [], Counter[int]()
    for each in made.annotate(state=F("session__result__state")):
        counts[each.sitting] += 1
        is_void = each.state == Result.State.VOID
        tables.append(Table(each.session, each.sitting, counts[each.sitting], is_void))
    return tables


def sealed_from(reader: Player, tables: Iterable[Table]) -> set[int]:
    """The keys of the deal sets that they may not see. One whose tables have all ended is open."""
    in_use = {table.session.deals for table in tables if not table.session.ended_at}
    return {deals.pk for deals in in_use if deals and not is_open_to(deals, reader)}


def hands_at(tables: Collection[Table]) -> list[list[Holding]]:
    """The holders of each hand of the finished rounds, with their points. In three queries."""
    hands = defaultdict(list)
    for holding in _holdings(tables):
        hands[holding.hand].append(holding)
    for holders in hands.values():
        counted = [each for each in holders if each.counts]
        for each in counted:
            others = (other for other in counted if other.dealt.table != each.dealt.table)
            each.share = share(each.result, (other.result for other in others))
    return list(hands.values())


def _holdings(tables: Collection[Table]) -> Iterator[Holding]:
    by_key = {table.session.pk: table for table in tables}
    deals = Event.objects.filter(session=OuterRef("session"), number=OuterRef("first_event"))
    finished = Round.objects.filter(session__in=by_key).annotate(
        deal=Subquery(deals.values("data")), checkpoint=Subquery(deals.values("checkpoint"))
    )
    # Read before the sheets, which then have the placings of all these rounds.
    rounds = list(finished.values_list("session", "number", "deal", "checkpoint"))
    sheets = {s.session.pk: s for s in load_sheets([t.session for t in tables], related=())}
    regulars = {pk: _regulars(sheet) for pk, sheet in sheets.items()}
    for pk, number, data, checkpoint in rounds:
        table, deal, placings = by_key[pk], parse_event(data), sheets[pk].placings[number]
        assert isinstance(deal, Deal)
        dealt = Dealt(table, number, deal, checkpoint, len(placings))
        for seat, placing in placings.items():
            yield Holding(dealt, placing, seat in regulars[pk] and not table.is_void)


def _regulars(sheet: Sheet) -> set[int]:
    """The seats of people who themselves played at least half of the table's rounds.

    A round with a stand-in is still theirs, or walking away would cancel one that is going badly.
    """
    return {
        number
        for number, seat in sheet.seats.items()
        if seat.player
        and 2 * sum(not each.stood_in for each in sheet.placings_of(number)) >= len(sheet.placings)
    }


def ranking_of(hands: Iterable[Sequence[Holding]]) -> list[Ranked]:
    """By percentage. It leaves out whoever had nobody to be compared with."""
    shares: dict[Player, Share] = defaultdict(Share)
    for holding in (holding for holders in hands for holding in holders):
        if holding.share.most and (player := holding.placing.seat.player):
            shares[player] += holding.share
    ranks = places_by({player: -(each.percent or 0) for player, each in shares.items()})
    rows = [Ranked(rank, player, shares[player]) for player, rank in ranks.items()]
    return sorted(rows, key=lambda row: (row.rank, alphabetical(row.player.name)))
