"""People do anything at a table, in any order and often twice.

``TABLE_LIVES=500`` tries that many evenings, and new ones each time, in place of the usual few.
"""

import os
from itertools import count
from random import Random

import pytest
from django.urls import reverse
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts.merging import merge_players
from accounts.models import Player
from games.history.records import record_of
from games.live.journal import loading
from games.live.state.table import State
from games.models import GameSession
from games.tables import Setup, open_table
from leagues.actions.leagues import set_table_rules
from leagues.actions.members import lift_ban
from tests.games.live.kit import Tab
from tests.games.views.site import address, table_at
from tests.guards.world import browser_of
from tests.leagues.evenings import found

LIVES = int(os.environ.get("TABLE_LIVES", "0"))
SHORT = {"president": {"hand_size": 3, "rounds": 3}, "abroasta": {"limit": 20}}
PEOPLE = 5

people, times = st.integers(0, PEOPLE - 1), st.integers(1, 2)
ages = st.sampled_from([0, 0, 0, 1, 2])
"""How many tables back the page is that someone acts from."""
accounts = count()


def account():
    return Player.objects.create(username=f"player{next(accounts)}")


class TablesLife(RuleBasedStateMachine):
    def __init__(self, venue):
        super().__init__()
        self.venue, self.tabs, self.tables, self.league = venue, {}, [], None
        venue.restart()
        venue.tables.chance = Random(1)

    @initialize(
        game=st.sampled_from(list(SHORT)),
        where=st.sampled_from(["public league", "among friends", "private league"]),
        founders=st.sampled_from([3, 4, 1, 2, 5]),
        stage=st.sampled_from(["rematch", "playing", "waiting"]),
    )
    def open_the_first_table(self, game, where, founders, stage):
        self.players = [account(), account(), *map(Player.without_account, ["Sam"] * (PEOPLE - 2))]
        self.browsers = [browser_of(player) for player in self.players]
        setup = Setup(SHORT[game])
        if where != "among friends":
            owner = account()
            self.owner, self.league = browser_of(owner), found(owner, *self.players)
            self.league.club.is_public = where == "public league"
            self.league.club.save()
            set_table_rules(self.league, game, setup)
        host, *others = self.players[:founders]
        club = self.league and self.league.club
        self.tables.append(open_table(game, host, setup, club=club, others=others))
        tabs = [self.tab(who, self.tables[0]) for who in range(founders)]
        if stage != "waiting":
            tabs[0].send(do="start")
        if stage == "rematch":
            self.end_and_call_a_rematch(0)

    def table(self, age=0):
        return self.tables[max(0, len(self.tables) - 1 - age)]

    def tab(self, who, session):
        """Their page at this table, opened if need be. None if they are not let in."""
        tab, player = self.tabs.get((who, session)), self.players[who]
        if tab is None or tab.goodbye:
            if not GameSession.objects.visible_to(player, code=session.code).exists():
                return None
            tab = self.tabs[who, session] = Tab(self.venue, session, player)
        return None if tab.goodbye else tab

    def close_tabs(self, who):
        for key in [key for key in self.tabs if key[0] == who]:
            self.tabs.pop(key).close()

    def post(self, browser, url, times, **data):
        data["once"] = str(next(accounts))
        responses = [browser.post(url, data) for _ in range(times)]
        assert all(response.status_code < 500 for response in responses)
        return responses

    @rule(who=people, age=ages, times=times)
    def take_a_seat(self, who, age, times):
        self.post(self.browsers[who], address("table", self.table(age)), times)

    @rule(
        who=people,
        do=st.sampled_from(["sit", "leave", "start", "return", "pause", "resume", "hurry", "end"]),
        times=times,
    )
    def tap(self, who, do, times):
        for _ in range(times):
            if tab := self.tab(who, self.table()):
                tab.send(do=do)

    @rule(
        do=st.sampled_from(["start", "add_bot", "remove", "hand_back"]),
        seat=st.integers(0, PEOPLE),
        to=people,
        times=times,
    )
    def host_taps(self, do, seat, to, times):
        table = loading.load(self.table().pk).table
        hosts = [who for who, player in enumerate(self.players) if player.pk == table.host]
        seat %= len(table.seats) or 1
        if hosts and table.seats and (tab := self.tab(hosts[0], self.table())):
            keys = {"seat": seat, "name": table.names[seat], "to": self.players[to].pk}
            for _ in range(times):
                tab.send(do=do, level="casual", **keys)

    @precondition(lambda self: self.table().events.exists())
    @rule()
    def everyone_taps_end(self):
        for who in range(PEOPLE):
            self.tap(who, "end", 1)

    @precondition(lambda self: self.table().events.exists())
    @rule(who=people)
    def end_and_call_a_rematch(self, who):
        self.everyone_taps_end()
        self.ask_for_a_rematch(who, 0, 1, {})

    @rule(who=people, age=ages, times=times, data=st.sampled_from([{}, {}, {}, {"decline": ""}]))
    def ask_for_a_rematch(self, who, age, times, data):
        answers = self.post(self.browsers[who], address("rematch", self.table(age)), times, **data)
        assert len({answer.get("Location") for answer in answers}) == 1
        if answers[0].get("Location", "/") != "/" and table_at(answers[0]) not in self.tables:
            self.tables.append(table_at(answers[0]))

    @rule(who=people)
    def close_the_browser(self, who):
        self.close_tabs(who)

    @rule(seconds=st.sampled_from([1, 21, 121]))
    def wait(self, seconds):
        self.venue.wait(seconds)

    @rule()
    def play_on(self):
        """The host starts if need be, and whoever has a tab open plays, for a round or a minute."""
        self.host_taps("start", 0, 0, 1)
        tabs = [tab for (_, at), tab in self.tabs.items() if at == self.table() and not tab.goodbye]
        rounds = self.table().rounds.count()
        for _ in range(60 if tabs else 0):
            for tab in tabs:
                if command := tab.next_move():
                    tab.send(**command)
            self.venue.wait(1)
            progress = self.venue.tables.runners[self.table().pk].room.progress
            if progress is None or progress.game.over or progress.game.rounds > rounds:
                return

    @rule()
    def restart(self):
        self.venue.restart()
        self.tabs.clear()

    @rule(who=st.integers(2, PEOPLE - 1), into=st.integers(0, 1))
    def a_guest_logs_in(self, who, into):
        self.close_tabs(who)
        merge_players(self.players[who], self.players[into])
        self.close_tabs(into)
        self.players[who] = Player.without_account("Sam")
        self.browsers[who] = browser_of(self.players[who])

    @precondition(lambda self: self.league)
    @rule(who=people, how=st.sampled_from(["leaves", "is banned", "comes back"]), times=times)
    def membership_changes(self, who, how, times):
        player, slug = self.players[who], self.league.slug
        if how == "leaves":
            self.post(self.browsers[who], reverse("league_leave", args=[slug]), times)
        elif how == "is banned":
            self.post(self.owner, reverse("league_remove", args=[slug, player.pk]), times, ban="")
        else:
            lift_ban(self.league, player.pk)
            self.league.club.memberships.get_or_create(player=player)
        self.close_tabs(who)

    @invariant()
    def the_tables_are_in_order(self):
        still_open = GameSession.objects.open().filter(pk__in=[each.pk for each in self.tables])
        assert len(still_open) <= 1, "The group has been split between tables."
        for session in still_open:
            table, progress, _ = loading.load(session.pk)
            sitting = [sitter.person for sitter in table.seats if sitter.person and sitter.present]
            ids = [person.id for person in sitting]
            assert len(ids) == len(set(ids)), "Someone is seated twice."
            assert set(ids) <= {player.pk for player in self.players}, "A seat has lost its player."
            assert not any(person.outsider for person in sitting)
            assert table.barred.isdisjoint(ids)
            assert table.host in table.arrived
            if progress:
                self.check_seats_against_the_game(table, progress.game)

    def check_seats_against_the_game(self, table, game):
        states = [sitter.state for sitter in table.seats]
        with_cards = [n for n, state in enumerate(states) if state in (State.SEATED, State.LEAVING)]
        assert with_cards == sorted(game.playing)
        assert State.HELD not in states
        if game.in_last_round or game.between_rounds:
            assert State.JOINING not in states, "Someone is waiting for a deal that will not come."

    def teardown(self):
        for session in self.tables:
            session.refresh_from_db()
            if record := record_of(session):
                assert len(record.outcome()["rounds"]) == session.rounds.count()
        if self.tables:
            self.restart()
            self.check_that_there_is_a_way_on()

    def check_that_there_is_a_way_on(self):
        """Everyone goes home but one, who alone must be able to get cards moving."""
        session = self.table()
        table = loading.load(session.pk).table
        welcome = [
            who
            for who, player in enumerate(self.players)
            if player.pk in table.people
            and not table.seats[table.people[player.pk]].person.outsider
        ]
        if not welcome:
            assert table.ended_at
            return
        who = welcome[-1]
        if table.ended_at:
            session = table_at(self.browsers[who].post(address("rematch", session)))
        tab, before = self.tab(who, session), session.events.count()
        if session.started_at is None:
            self.venue.wait(121)
            assert tab.send(do="start") is None
        else:
            tab.send(do="resume")
            if command := tab.next_move():
                tab.send(**command)
            self.venue.wait(60)
        assert session.events.count() > before


@pytest.mark.usefixtures("one_server")
def test_nobody_is_seated_twice_or_stuck_and_only_members_sit_at_a_leagues_table(venue, caplog):
    run_state_machine_as_test(
        lambda: TablesLife(venue),
        settings=settings(
            max_examples=LIVES or 12,
            stateful_step_count=25,
            derandomize=not LIVES,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    # A runner that stumbles is started again, so only the log would show it.
    assert [record for record in caplog.records if record.name == "games.live.runtime.runner"] == []
