"""No page, frame or download of a duplicate night gives a deal away early."""

import re

import pytest
from django.urls import reverse

from games.models import DealSet
from leagues import tasks
from tests.forms import words_of
from tests.games.live.kit import LiveTable
from tests.leagues.duplicate.steps import begin, cards_on, end, hands_page, score, seat
from tests.leagues.views.test_nights import act, planned


def live(venue, night, groups, **options):
    night.league.club.table_settings = {night.game: {"options": options}}
    night.league.club.save()
    made = seat(night, *groups)
    # With this seed, drawing a dealer among five uses up more chance than among six.
    DealSet.objects.update(seed="the secret 5")
    return [LiveTable(venue, *pair) for pair in zip(made, groups, strict=True)]


def chairs_hands(table):
    deal = [event for event in table.events if event["type"] == "deal"][-1]
    return [deal["hands"][seat] for seat in table.game.playing]


def test_each_chair_has_the_same_hand_in_every_round_at_any_size(venue, night, people, visit):
    five, six = live(venue, night, [people[:5], people[5:11]], rounds=2, hand_size=3)
    seen = []
    for table in (five, six):
        first = chairs_hands(table.start())
        table.finish_round()
        table.play_until(lambda table=table: not table.game.between_rounds)
        seen.append((first[:5], chairs_hands(table)[:5]))
        table.finish_round()
    assert seen[0] == seen[1]
    assert seen[0][0] != seen[0][1]
    frames = "".join(frame for table in (five, six) for tab in table.tabs for frame in tab.frames)
    assert DealSet.objects.get().seed not in frames
    page = visit(people[0]).get(hands_page(night), {"round": 2})
    assert {*cards_on(page)[:3]} == {*seen[0][1][0]}
    assert "before any exchange" in words_of(page)
    assert "♛ President" in words_of(page)


@pytest.mark.parametrize(
    ("game", "options"), [("abroasta", {}), ("president", {"hand_size": "all"})]
)
def test_a_whole_pack_falls_alike_only_at_tables_of_one_size(venue, league, people, game, options):
    night = planned(league, game=game, same_deals=True)
    tables = live(venue, night, [people[:4], people[4:8], people[8:14]], **options)
    one, two, larger = (chairs_hands(table.start()) for table in tables)
    assert one == two
    assert not any(hand in one for hand in larger)


@pytest.fixture
def tables(league, night, people):
    """One has ended, one is in play and one has yet to deal."""
    league.club.is_public = True
    league.club.save()
    over, playing, waiting = seat(night, people[:4], people[4:8], people[8:12])
    begin(over, playing)
    score(over, *[[1, 2, 3, 4]] * 3)
    score(playing, [2, 1, 3, 4])
    end(over)
    tasks.settle_session(over.pk)
    return over, playing, waiting


def links_on(page):
    return set(re.findall(r'(?:href|action)="(/(?:t|sessions)/[^"?]+)', page.text))


@pytest.mark.parametrize("who", [4, 8, 12, None], ids=["playing", "waiting", "late", "stranger"])
def test_nothing_shows_a_card_to_someone_who_may_yet_play(
    league, night, people, tables, visit, who
):
    over, reader = tables[0], visit(who and people[who])
    # What is drawn for someone who has finished must not be served to the next reader.
    assert cards_on(visit(people[0]).get(hands_page(night)))
    refused = [
        *(reverse(name, args=[over.pk]) for name in ("session", "record")),
        reverse("replay", args=[over.pk, 1]),
        *(
            reverse(name, args=[over.code])
            for name in ("table", "big_screen", "table_awards", "afterwards", "table_screens")
        ),
    ]
    assert {reader.get(address).status_code for address in refused} <= {302, 403, 404}
    assert reader.get(refused[0]).status_code == 403
    home = league.get_absolute_url()
    shown = [
        *(
            f"{home}{page}?since={night.day}"
            for page in ("", "results/", "standings/", "results.csv")
        ),
        reverse("league_verdict", args=[league.slug, over.pk]),
        reverse("recap", args=[league.slug, "session", over.pk]),
        reverse("player", args=[people[0].pk]),
    ]
    if who:
        shown += [night.get_absolute_url(), hands_page(night), reverse("download_data")]
    for address in shown:
        page = reader.get(address)
        assert page.status_code == 200, address
        assert not cards_on(page) + re.findall(r'"[2-9TJQKA][SHDC]"', page.text), address
        assert over.deals.seed not in page.text


@pytest.mark.parametrize(
    ("who", "open_to_them"),
    [(0, [0, 1]), (4, [1]), (8, [2]), (12, []), ("bob", [1])],
    ids=["finished", "playing", "waiting", "late", "organiser"],
)
def test_league_pages_lead_only_where_the_reader_is_let_in(
    league, night, people, cast, tables, visit, who, open_to_them
):
    reader = visit(cast.bob if who == "bob" else people[who])
    ways = [reverse("session", args=[tables[0].pk]), *(t.get_absolute_url() for t in tables[1:])]
    on_the_night = links_on(reader.get(night.get_absolute_url()))
    at_home = links_on(reader.get(league.get_absolute_url())) & {*ways[1:]}
    assert on_the_night | at_home == {way for way in ways if reader.get(way).status_code == 200}
    assert {ways[n] for n in open_to_them} == on_the_night


def test_someone_who_has_finished_is_offered_no_seat(league, people, tables, visit):
    home = visit(people[0]).get(league.get_absolute_url())
    assert f'action="{tables[1].get_absolute_url()}"' not in home.text
    assert f'href="{tables[1].get_absolute_url()}?watch"' in home.text


@pytest.mark.django_db(transaction=True)
def test_checking_in_seats_only_those_who_cannot_have_seen_the_deals(
    night, people, cast, tables, visit
):
    waiting = tables[2]
    for player in (people[0], cast.bob, people[12]):
        act(visit(player), night, "check_in", at_once="")
    assert [each.player for each in waiting.seats.all()] == people[8:13]
    page = words_of(visit(people[0]).get(night.get_absolute_url()))
    assert "you cannot join one" in page
    assert "Join the smallest table" not in page


@pytest.mark.django_db(transaction=True)
def test_a_finished_table_leads_to_the_comparison_and_its_rematch_deals_afresh(
    venue, night, people, visit
):
    table, _ = live(venue, night, [people[:4], people[4:8]], rounds=1, hand_size=3)
    table.start().finish_round()
    mine, code = visit(people[0]), table.session.code
    assert hands_page(night) in mine.get(reverse("afterwards", args=[code])).text
    assert len(cards_on(mine.get(hands_page(night)))) == 12
    mine.post(reverse("rematch", args=[code]))
    table.session.refresh_from_db()
    assert table.session.rematch.deals is None
