"""Tables arranged by hand, and groups that share a room."""

from datetime import timedelta

import pytest

from accounts.merging import merge_players
from accounts.models import Player
from games.models import GameSession
from leagues.actions import members, tables
from leagues.actions.rooms import keep_together, rooms_at
from tests.forms import form_in, form_on, words_of
from tests.leagues.evenings import played
from tests.leagues.views.test_nights import act, crowd, planned

OPEN = "Open these tables"


def seated():
    return [{seat.player for seat in each.seats.all()} for each in GameSession.objects.open()][::-1]


def choices(*tables):
    return {f"player_{who.pk}": n for n, table in enumerate(tables, 1) for who in table}


def groups(night):
    return [set(room) for room in rooms_at(night).values()]


@pytest.fixture
def people(league, make_player):
    return crowd(league, make_player, 10)


@pytest.fixture
def night(league, people):
    night = planned(league)
    for player in people:
        tables.check_in(night, player)
    return night


@pytest.fixture
def form(night, cast, visit):
    return lambda page, button: form_on(
        visit(cast.bob), f"{night.get_absolute_url()}{page}", button
    )


def test_the_tables_are_as_arranged_once_and_someone_can_sit_out(people, form):
    arranged = form("arrange/", OPEN)
    arranged.send(**choices(people[:4], people[4:9]), **{f"player_{people[9].pk}": ""})
    arranged.send()
    assert seated() == [set(people[:4]), set(people[4:9])]


def test_whoever_sits_out_is_told_and_each_table_shows_its_number(night, people, form, visit):
    told, page = "you have no seat at one yet", night.get_absolute_url()
    assert told not in visit(people[9]).get(page).text
    arranged = form("arrange/", OPEN)
    arranged.send(**choices(people[:4], people[4:9]), **{f"player_{people[9].pk}": ""})
    assert [told in visit(who).get(page).text for who in people[8:]] == [False, True]
    for number, player in [(1, people[0]), (2, people[4])]:
        table = GameSession.objects.get(seats__player=player)
        assert f">Table {number}<" in visit(player).get(table.get_absolute_url()).text


def test_an_illegal_table_is_named_and_the_choices_stay(people, form):
    page = form("arrange/", OPEN).send(**choices(people[:7], people[7:]))
    assert "Table 2 has 3 players, and President seats 4 to 16." in page.text
    assert not seated()
    form_in(page, OPEN).send(**choices([], [people[6]]))
    assert seated() == [set(people[:6]), set(people[6:])]


@pytest.mark.parametrize("how", ["checked out", "left the league"])
def test_someone_who_has_gone_since_is_named_and_taken_off(night, people, form, how):
    stale, gone = form("arrange/", OPEN), people[0]
    if how == "checked out":
        tables.check_out(night, gone)
    else:
        members.leave(night.league, gone.memberships.get())
    page = stale.send(**choices(people[:5], people[5:]))
    assert "is no longer" in page.text
    assert not seated()
    form_in(page, OPEN).send()
    assert seated() == [set(people[1:5]), set(people[5:])]


def test_an_arrangement_made_while_others_were_seated_seats_nobody_twice(night, form):
    stale = form("arrange/", OPEN)
    tables.seat_night(night, by_rating=False)
    assert "is no longer waiting for a table" in stale.send().text
    assert sum(map(len, seated())) == 10


@pytest.mark.parametrize(
    "nonsense", [{"player_x": "1"}, {"player_{pk}": "99"}, {"player_{pk}": "\0"}]
)
def test_nonsense_seats_nobody(people, form, nonsense):
    fields = {name.format(pk=people[0].pk): value for name, value in nonsense.items()}
    assert 'role="alert"' in form("arrange/", OPEN).send(**fields).text
    assert not seated()


@pytest.mark.parametrize(
    "way",
    [
        ("", "Split at random"),
        ("", "Split by rating"),
        ("", "Split for new opponents"),
        ("arrange/", OPEN),
    ],
)
def test_every_way_of_seating_keeps_a_room_together(people, form, way):
    room = people[::2] + people[1:2]
    form("rooms/", "Keep them together").send(players=[player.pk for player in room])
    form(*way).send()
    assert set(room) in seated()


def test_new_opponents_are_those_not_met_on_recent_nights(league, night, people, form):
    for table in (people[:5], people[5:]):
        played(league, table, at=night.starts_at - timedelta(days=7), settle=False)
    form("", "Split for new opponents").send()
    assert sorted(len(table & set(people[:5])) for table in seated()) == [2, 3]


def test_a_group_is_made_changed_and_undone(night, people, cast, form):
    def group(*players):
        return form("rooms/", "Keep them together").send(players=[each.pk for each in players])

    assert "Tick two people or more" in group(people[0]).text
    assert "no longer a member" in group(people[0], cast.eve).text
    group(*people[:3])
    group(*people[2:4])
    assert groups(night) == [set(people[:2]), set(people[2:4])]
    first, stale = form("rooms/", "Ungroup"), form("rooms/", "Ungroup")
    first.send()
    stale.send()
    assert groups(night) == [set(people[2:4])]


def test_a_later_night_can_take_the_same_groups(league, night, people, cast, visit):
    keep_together(night, [player.pk for player in people[:2]])
    later = planned(league, timedelta(days=7))
    assert "Group them as on" in words_of(visit(cast.bob).get(f"{later.get_absolute_url()}rooms/"))
    act(visit(cast.bob), later, "repeat_rooms")
    assert groups(later) == [set(people[:2])]


def test_a_guest_who_logs_in_stays_in_their_group(league, night, cast):
    guest = members.join(league, Player.without_account("Gus")).player
    keep_together(night, [guest.pk, cast.dan.pk])
    merge_players(guest, cast.cat)
    assert groups(night) == [{cast.cat, cast.dan}]


def test_the_ways_to_seat_are_folded_while_everyone_has_a_table(night, cast, form, visit):
    def is_folded():
        page = visit(cast.bob).get(night.get_absolute_url()).text
        assert "Split at random" in page
        return 'id="seating"' in page

    assert not is_folded()
    form("", "Split at random").send()
    assert is_folded()
    visit(cast.bob).post(f"{night.get_absolute_url()}check-in/")
    assert not is_folded()
