"""More rules: plans, finals, points, news, and putting the league away."""

from datetime import timedelta

from hypothesis import strategies as st
from hypothesis.stateful import (
    invariant,
    rule,
)

from accounts.models import Player
from games.models import GameSession
from leagues import tasks
from leagues.actions import members
from leagues.finals import progress_of
from leagues.models import Final, League
from leagues.models.leagues import WAY_BACK
from tests.guards.world import browser_of
from tests.leagues.life.playing import LeagueLife, any_one, pick

AWAY = ("archive", "reopen", "delete", "bring-back", "leave")


class OrganisedLife(LeagueLife):
    @rule(days=st.integers(1, 9), weekly=st.booleans(), who=any_one)
    def plan_ahead(self, days, weekly, who):
        plan = {"game": "abroasta", "day": self.league.today() + timedelta(days), "at": "20:00"}
        self.organise("nights/new/", **plan, weekly=weekly)
        if night := self.league.nights.filter(day=plan["day"]).first():
            self.post(self.person(who), f"nights/{night.pk}/answer/", coming="yes")

    @rule(
        which=any_one,
        how=st.sampled_from(
            ["move", "move", "double", "self", "same", "cancel", "restore", "nudge"]
        ),
        days=st.integers(-8, 8),
        later=st.booleans(),
    )
    def change_a_night(self, which, how, days, later):
        night = pick(self.league.nights.order_by("pk"), which)
        answers = night.replies.exclude(coming=None).values_list("player", "coming")
        before = set(answers.all())
        fields = {
            "move": {"day": night.day + timedelta(days)},
            "double": {"counts_double": not night.counts_double},
            "same": {"same_deals": not night.same_deals},
            "self": {"seats_itself": not night.seats_itself},
        }.get(how)
        scope = {"scope": "later", "later": ""} if later else {}
        self.organise(f"nights/{night.pk}/{'change' if fields else how}/", **fields or {}, **scope)
        assert set(answers.all()) == before
        self.keep_a_night_on()

    @rule(seats=st.lists(st.tuples(any_one, st.integers(1, 2)), max_size=4), room=st.booleans())
    def arrange_by_hand(self, seats, room):
        tables = {self.person(who).pk: table for who, table in seats}
        if room:
            self.organise(f"nights/{self.night.pk}/rooms/", players=[*tables])
        else:
            choices = {f"player_{pk}": table for pk, table in tables.items()}
            self.organise(f"nights/{self.night.pk}/arrange/", **choices)

    @rule(places=st.integers(2, 3), how=st.sampled_from(["", "sheet/", "waive/", "remove/"]))
    def hold_a_final(self, places, how):
        """On the night that is under way, where the other rules can seat it and play it."""
        self.play([1, 2, 3, 4], ago=0, settle=True)
        address = f"seasons/{self.league.seasons.last().pk}/final/"
        when = {"day": self.night.day, "at": self.night.time}
        self.organise(address, qualifiers=places, game="abroasta", seats_itself="on", **when)
        if how:
            everyone = self.league.club.memberships.values_list("player", flat=True)
            self.organise(address + how, present=[*everyone])
        else:
            self.split()

    @rule(which=any_one, is_final=st.integers(0, 1))
    def say_which_session_is_the_final(self, which, is_final):
        session = pick(self.league.club.sessions.order_by("-pk"), which)
        if session and (final := Final.objects.order_by("pk").last()):
            address = f"seasons/{final.season_id}/final/session/"
            self.organise(address, session=session.pk, is_final=is_final)

    @rule(who=any_one, kind=st.sampled_from(["bonus", "penalty"]), ago=st.sampled_from([0, 3, 400]))
    def give_points(self, who, kind, ago):
        terms = {"amount": "2.5", "reason": "So", "day": self.league.today() - timedelta(ago)}
        self.organise("points/", player=self.anyone(who).pk, kind=kind, **terms)

    @rule(which=any_one, withdrawn=st.integers(0, 1))
    def withdraw_points(self, which, withdrawn):
        if given := pick(self.league.adjustments.order_by("pk"), which):
            self.organise(f"points/{given.pk}/withdraw/", withdrawn=withdrawn)

    @rule(which=any_one, how=st.sampled_from(["pin", "delete", None]))
    def announce(self, which, how):
        self.organise("announcements/new/", text=f"Bring {which} chairs")
        if how and (said := pick(self.league.announcements.order_by("pk"), which)):
            self.organise(f"announcements/{said.pk}/{how}/", pinned="no")

    @rule(who=any_one, how=st.sampled_from(["admit", "decline", None]))
    def ask_to_join(self, who, how):
        """An outsider is a member only once an organiser has said so."""
        if self.owner is None:
            return
        settings = {"name": "Life", "time_zone": "UTC", "is_public": True, "approves_joins": True}
        self.organise("settings/", **settings)
        outsiders = Player.objects.filter(kind__in=["account", "guest"], memberships=None)
        player = pick(outsiders.order_by("pk"), who) or Player.without_account("Kit")
        self.post(player, "join/")
        if how:
            self.organise(f"requests/{player.pk}/{how}/")
        is_admitted = how == "admit" and not members.is_banned(self.league, player)
        assert player.memberships.exists() == is_admitted

    @rule(revoke=st.booleans())
    def share_the_standings(self, revoke):
        self.organise("links/standings/")
        if link := self.league.share_links.order_by("pk").last():
            if revoke and self.organise(f"links/{link.pk}/revoke/"):
                assert browser_of(None).get(link.get_absolute_url()).status_code == 404
            else:
                assert browser_of(None).get(link.get_absolute_url()).status_code == 200

    @rule(ways=st.sampled_from([("archive/", "reopen/"), ("delete/", "bring-back/")]))
    def put_the_league_away_and_back(self, ways):
        """Meanwhile neither a page left open nor the worker changes it, or tells anyone."""
        tasks.catch_up()
        before = self.last
        self.organise(ways[0])
        if League.objects.get().archived_at:
            roll, notices = self.league.club.memberships.count(), self.league.notices.count()
            if before and before[1].startswith(self.home) and before[1].split("/")[-2] not in AWAY:
                self.last = before
                self.send_the_last_form_again()
            self.move_clock(days=WAY_BACK.days - 1)
            self.the_worker_sweeps()
            tasks.clear_away()
            assert not GameSession.objects.open()
            assert self.league.club.memberships.count() == roll
            assert self.league.notices.count() <= notices
            self.organise(ways[1])
            assert not League.objects.get().archived_at
            self.plan_a_night()

    @invariant()
    def a_final_is_played_at_one_table(self):
        for final in Final.objects.all():
            assert final.sessions.filter(session__ended_at=None).count() <= 1
            assert (
                not (final.season.closed and progress_of(final).outcome == "under_way")
                or final.waived
            )
