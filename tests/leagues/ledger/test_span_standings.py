from datetime import timedelta
from random import Random

import pytest

from leagues.ledger.spans import Span
from leagues.ledger.standings import SpanStandings
from leagues.scoring.standings import Method, Outcome, TieBreak, standings_of
from leagues.tasks import catch_up
from tests.leagues.evenings import MONDAY, found, played

WEEKS = 5


@pytest.mark.parametrize("first_week", [0, 2])
def test_ties_are_broken_as_if_the_span_were_added_up_afresh(db, make_player, first_week):
    people, chance = [make_player(f"Member {number}") for number in range(12)], Random(3)
    league, outcomes = found(*people), []
    for week in range(WEEKS):
        chance.shuffle(people)
        at = MONDAY + timedelta(weeks=week)
        for table in (people[first : first + 3] for first in range(0, len(people), 3)):
            played(league, table, at=at, settle=False)
            places = {player.pk: place for place, player in enumerate(table, 1)}
            outcomes += [Outcome(at.date(), "president", places)] * (week >= first_week)
    catch_up()
    now = standings_of(outcomes)
    earlier = standings_of(each for each in outcomes if each.day < at.date())
    assert all(TieBreak.HEAD_TO_HEAD in {row.tie_break for row in rows} for rows in (now, earlier))

    ranking = SpanStandings(league.ledger, Span(outcomes[0].day), Method())
    assert ranking.rows("") == now
    for row in earlier:
        [alone] = ranking.standings("", {row.player})
        assert (alone.player_id, alone.rank_before) == (row.player, row.rank)
