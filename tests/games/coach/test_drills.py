"""Play from here: a position from a replay, at a table of its own."""

import re
from random import Random

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.limits import TABLES
from games.bots.simulation import Simulation
from games.history.records import play_through, store_record
from games.history.tasks import count_round_stats
from games.live.journal import loading
from games.models import DealSet, Drill, GameSession, Review, Round, RoundStats
from games.review.reviewing import unreviewed
from games.rules.events import Give, Pass, Play
from leagues import tasks
from leagues.models import Result
from tests.games.live.kit import LiveTable
from tests.games.views.site import address, fields_in, table_at
from tests.leagues.evenings import MONDAY, found, simulated

PARTY = {"social": "7", "pass_drinks": True, "own_rules": ["No pointing"]}


@pytest.fixture
def north(make_player):
    return make_player("North")


@pytest.fixture
def evening(north, make_player):
    return simulated(None, "president", [north, make_player("East"), None, None], settle=False)


def choices(finished):
    steps = [step for _, step in play_through(finished).moves]
    return [(n, step) for n, step in enumerate(steps) if isinstance(step.event, Play | Pass | Give)]


def link(session, number=2, move=None):
    move = choices(session.rounds.get(number=number))[2][0] if move is None else move
    return reverse("play_from_here", args=[session.pk, number, move])


def seen_by(game, seat):
    """All of a position, with each seat called by how far it sits from this one."""
    first = game.order.index(seat)
    ring = game.order[first:] + game.order[:first]
    view = game.view(seat)
    return {
        "chair": first,
        "hands": [game.hands[each] for each in ring],
        "titles": [view.titles.get(each) for each in ring],
        "places": [view.places.get(each) for each in ring],
        "trick": [(ring.index(play.seat), play.cards) for play in game.trick.plays],
        "passed": [ring.index(each) for each in (*game.trick.passed, *game.trick.locked_out)],
        "ranks": game.trick.ranks,
        "swaps": [(swap.tribute, swap.returned) for swap in game.swaps],
        "moves": game.legal_moves(seat),
        "rules": {rule.key for rule in game.options.house_rules} - PARTY.keys(),
    }


def assert_same_position(client, finished, move, step):
    drill = table_at(client.post(link(finished.session, finished.number, move)))
    table, progress, _ = loading.load(drill.pk)
    [seat] = table.people.values()
    assert seen_by(progress.game, seat) == seen_by(step.before, step.event.seat)
    assert len(table.seats) == len(set(table.names)) == len(step.before.order)
    assert sum(bool(sitter.bot) for sitter in table.seats) == len(table.seats) - 1
    assert not PARTY.keys() & drill.options.keys()


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (4, {"exchange": True, "downfall": True, "hand_size": "all", "revolution": True}),
        (5, {"duplicate": True, "equal_skips": True, "pass_locks_out": True}),
        (16, {"exchange": True, "jokers": True, "eight_clears": True, **PARTY}),
    ],
)
def test_it_opens_at_the_very_moment(north, visit, players, options):
    record = Simulation(
        "president", ["casual"] * players, {"rounds": 3, **options}, Random(3)
    ).run()
    session, client = store_record(record, [north, *[None] * (players - 1)], MONDAY), visit(north)
    for finished in session.rounds.all():
        made = choices(finished)
        for move, step in (*made[:2], made[len(made) // 2], made[-1]):
            assert_same_position(client, finished, move, step)


def test_latecomers_leavers_and_drinks_do_not_change_the_position(table, guest, visit):
    live = table(options={"hand_size": 13, **PARTY}).start()
    late = [live.visitor(guest(name)) for name in ("Late", "Later")]
    for tab in late:
        assert tab.send(do="sit") is None
    assert live.tabs.pop(1).send(do="leave") is None
    live.tabs += late
    live.finish_round()
    live.finish_round()
    finished = live.session.rounds.get(number=2)
    assert any(data["type"] == "toast" for data, _ in play_through(finished).moves)
    assert_same_position(visit(live.host.player), finished, *choices(finished)[-3])


def played_out(venue, response, player):
    live = LiveTable(venue, table_at(response), [player])
    live.play_until(lambda: live.host.over)
    return live


def ending(client, session):
    html = client.get(address("drill_outcome", session)).text
    return " ".join(strip_tags(html).split())


def test_it_lasts_one_round_through_a_restart_and_counts_for_nothing(venue, evening, north, visit):
    client, (move, step) = visit(north), choices(evening.rounds.get(number=2))[2]
    live = LiveTable(venue, table_at(client.post(link(evening, 2, move))), [north])
    assert live.host.hand == list(step.before.hands[step.event.seat])
    assert "Hint" in live.host.text("actions")
    assert live.host.move("drink", target=0) == "Nobody gives orders at a practice table."
    assert live.host.send(**live.host.next_move()) is None
    hand = live.host.hand
    venue.restart()
    live.host.open()
    assert live.host.hand == hand
    live.play_until(lambda: live.host.over)
    assert live.host.text("result").startswith("The order after 1 round")

    drill = live.session
    place = drill.rounds.get().placings.get(seat__player=north).place
    real = evening.rounds.get(number=2).placings.get(seat__number=step.event.seat).place
    assert re.findall(r"came (\d)", ending(client, drill)) == list(map(str, {place: 0, real: 0}))
    count_round_stats(drill.pk)
    tasks.settle_session(drill.pk)
    assert not unreviewed(Round.objects.filter(session=drill))
    assert not Review.objects.filter(placing__round__session=drill)
    assert not RoundStats.objects.filter(placing__round__session=drill)
    assert not Result.objects.filter(session=drill)
    assert client.get(address("table_awards", drill)).context["awards"] == []
    assert client.post(link(drill, 2)).status_code == 404
    for name, *more in (["session"], ["record"], ["replay", 2]):
        assert client.get(reverse(name, args=[drill.pk, *more])).status_code == 404


def test_bots_order_no_drinks(venue, evening, north, visit):
    client = visit(north)
    for _ in range(3):
        live = LiveTable(venue, table_at(client.post(link(evening))), [north])
        venue.wait(120)
        assert {event["type"] for event in live.events} <= {"deal", "play", "pass", "sweep"}


def test_skipping_to_the_result_ends_it_too(venue, evening, north, visit):
    move = next(n for n, step in choices(evening.rounds.get(number=1)) if step.after.out)
    live = LiveTable(venue, table_at(visit(north).post(link(evening, 1, move))), [north])
    live.play_until(lambda: not live.host.hand)
    assert live.host.send(do="skip") is None
    assert live.host.over


def test_it_can_be_tried_again_when_its_round_has_gone(venue, evening, north, visit):
    client = visit(north)
    first = table_at(client.post(link(evening)))
    position = loading.load(first.pk).progress.game
    assert "You" not in ending(client, first)
    assert LiveTable(venue, first, [north]).host.send(do="end") is None
    assert re.match("You stopped early.*Try again Back to the review", ending(client, first))

    evening.delete()
    assert "Back to the review" not in ending(client, first)
    second = played_out(venue, client.post(address("try_again", first)), north).session
    third = table_at(client.post(address("try_again", second)))
    assert loading.load(third.pk).progress.game == position
    assert ending(client, second).startswith("You came")


def test_a_visitor_may_play_a_public_leagues_position_until_it_turns_private(north, visit):
    league = found(north)
    clubs = type(league.club).objects
    clubs.update(is_public=True, family_friendly=True)
    session, visitor = simulated(league, "president", [north, None, None, None]), visit()
    drill = table_at(visitor.post(link(session)))
    assert (drill.host.is_guest, drill.club, drill.family_friendly) == (True, None, True)
    assert "Back to the review" in ending(visitor, drill)
    assert visit(north).post(address("try_again", drill)).status_code == 403
    clubs.update(is_public=False)
    assert "Back to the review" not in ending(visitor, drill)
    assert visitor.post(link(session)).status_code == 404


def test_only_a_choice_that_the_reader_may_see_opens(evening, north, visit, make_player):
    client, race = visit(north), simulated(None, "abroasta", [north, None], settle=False)
    sweep = evening.events.filter(data__type="sweep").first().number
    wrong = [link(evening, 1, move) for move in (0, sweep, 10**30)]
    for path in (*wrong, link(evening, 9, 1), link(race, 1, 5)):
        assert client.post(path).status_code == 404
    assert visit(make_player("Stranger")).post(link(evening)).status_code == 404
    evening.deals, evening.ended_at = DealSet.objects.create(), None
    evening.save()
    assert client.post(link(evening)).status_code == 403
    assert not Drill.objects.exists()


def test_a_second_tap_opens_no_second_table(evening, north, visit):
    client = visit(north)
    first = table_at(client.post(link(evening)))
    again = address("try_again", first)
    form = fields_in(client.get(address("drill_outcome", first)).text, again)
    for path in (link(evening), again):
        assert client.post(path, form).url == client.post(path, form).url
    assert Drill.objects.count() == 3


def test_it_spends_the_limit_on_tables(evening, north, visit, settings):
    settings.RATE_LIMITS, client = True, visit(north)
    for _ in range(TABLES.most):
        TABLES.spend(north.pk)
    assert client.post(link(evening)).status_code == 429
    assert client.post(reverse("learn", args=["president"])).status_code == 429
    assert GameSession.objects.get() == evening
