"""A league with one of everything, and the address of each route in it."""

from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from accounts.guests import SESSION_KEY
from accounts.invitations import sign_up_link
from accounts.models import Player
from games.daily.attempts import begin
from games.models import DealSet
from games.rules.president.titles import title_for
from games.scorekeeper.lifecycle import open_sheet
from games.tables import open_table
from leagues.actions.adjustments import give_points
from leagues.actions.members import leave
from leagues.feeds import feed_token
from leagues.models import Final, Import, Notice
from leagues.notices.mailing import stop_token
from leagues.notices.posting import post
from tests.leagues import evenings

GONE = ("former", "banned")
MEMBERS = ("spectator", "player", "host", "organiser")
ROLES = ("anonymous", "guest", "outsider", *GONE, *MEMBERS, "owner")
FORM_ENCODED = "application/x-www-form-urlencoded"


def routes(patterns=None, namespace=None):
    """Each route of the site, with its namespace and the names of its parameters."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        own = [*each.pattern.regex.groupindex]
        if hasattr(each, "url_patterns"):
            for name, space, inner in routes(each.url_patterns, each.namespace or namespace):
                yield name, space, own + inner
        else:
            yield each.name, namespace, own


def browser_of(player):
    client = Client()
    if player and player.is_guest:
        session = client.session
        session[SESSION_KEY] = player.pk
        session.save()
    elif player:
        client.force_login(player)
    return client


class World:
    """The spectator is a member without a seat. The host also keeps the score sheet.

    The former and the banned member each played in the league's one finished session.
    """

    def __init__(self, text=str, *, is_public=False):
        """``text`` is given each piece of text that a user would have typed."""
        self.people = people = {"anonymous": None, "guest": Player.without_account(text("Guest"))}
        for role in (*ROLES[2:], "other", "another"):
            people[role] = Player.objects.create(username=role, display_name=text(role))
        self.browsers = {role: browser_of(people[role]) for role in ROLES}
        members = [people[role] for role in (*GONE, *MEMBERS, "other", "another")]
        words = {"name": text("L"), "about": text("A")}
        self.league = evenings.found(people["owner"], *members, is_public=is_public, **words)
        people["organiser"].memberships.update(role="organiser")
        self.seated = [people[role] for role in ("host", "player", "other", "another")]
        self._fill_the_league(text)

    def _fill_the_league(self, text):
        league, (host, *others) = self.league, self.seated
        league.seasons.update(name=text("Season"))
        gone = [self.people[role] for role in GONE]
        played = evenings.simulated(league, "president", [*self.seated, *gone])
        for player, banned in zip(gone, (False, True), strict=True):
            leave(league, player.memberships.get(), banned=banned)
        played.rulings.create(kind="restore", reason=text("Reason"), by=host)
        friendly = evenings.played(None, self.seated)
        table = open_table("president", host, club=league.club, others=others)
        sheet = open_sheet(league.club, "president", host, [*self.seated, text("Visitor")])
        sheet.rounds.create(number=1, finished_at=timezone.now())
        for place, seat in enumerate(sheet.seats.all(), 1):
            seat.placings.create(round=sheet.rounds.get(), place=place, title=title_for(place, 5))
        soon = timezone.now() + timedelta(minutes=30)
        when = {"day": soon.date(), "time": soon.time(), "starts_at": soon}
        plan = {"note": text("Note"), "place": text("Place"), "call_link": "https://call.example/"}
        night = league.nights.create(game="president", **plan, **when)
        night.replies.create(player=host, coming=True)
        played.deals = DealSet.objects.create()
        played.save()
        night.tables.create(session=played, sitting=1)
        begin(self.people["other"])
        unclaimed = Player.without_account(text("Name"), Player.Kind.NAME_ONLY)
        league.club.memberships.create(player=unclaimed)
        claim, invitation = league.claims.create(player=unclaimed), league.invitations.create()
        done = league.imports.create(file_name=text("F"), size=0, state=Import.State.PUBLISHED)
        self.parameters = {
            "slug": league.slug,
            "game": "president",
            "code": table.code,
            "number": 1,
            "move": 1,
            "sitting": 1,
            "day": timezone.now().date(),
            "club_pk": league.club_id,
            "player_id": self.people["other"].pk,
            "session_id": friendly.pk,
            "uidb36": "1",
            "key": "made-up",
            "kind": "session",
            "service": "discord",
        }
        self._own = {
            **self._tell_the_members(text, when),
            ("sheet", "league_approve"): sheet.pk,
            ("night",): night.pk,
            (
                "league_season",
                "league_delete_season",
                "league_end_season",
            ): league.seasons.first().pk,
            ("league_revoke",): invitation.pk,
            ("renew_claim",): claim.pk,
            ("undo_import",): done.pk,
            ("upload",): self._upload(text),
            ("player",): host.pk,
            ("claim",): claim.token,
            ("invitation",): invitation.token,
            ("calendar",): feed_token(host.memberships.get()),
            ("invited",): sign_up_link().split("/")[-2],
            ("",): played.pk,
        }

    def _tell_the_members(self, text, when):
        league, host = self.league, self.people["host"]
        said = league.announcements.create(text=text("Said"), by=self.people["owner"])
        post(league, Notice.Kind.ANNOUNCEMENT, said.notice_key, said.text, path="/")
        asking = Player.without_account(text("Asking"))
        league.join_requests.create(player=asking, note=text("Please"))
        points = {"amount": 2, "reason": text("Why"), "day": league.today(), "game": ""}
        given = give_points(league, player=host, **points, by=self.people["owner"])
        season, link = league.seasons.first(), league.share_links.create()
        league.seasons.update(qualifiers=4)
        Final.objects.create(season=season, night=league.nights.create(game="abroasta", **when))
        reader = Player.objects.create(username="reader", email="reader@example.org")
        about_announcements = ("announcement", "rewrite_", "pin_", "delete_announcement")
        return {
            tuple(f"league_{each}" for each in about_announcements): said.pk,
            ("league_adjustment", "league_withdraw_adjustment"): given.pk,
            ("league_final",): season.pk,
            ("league_share_revoke",): link.pk,
            ("shared",): link.token,
            ("stop_mail",): stop_token(reader),
        }

    def _upload(self, text):
        rows = ["date,game,player,place", *(f"2025-03-04,President,{text(n)},{n}" for n in "12")]
        file = SimpleUploadedFile("results.csv", "\n".join(rows).encode())
        self.browsers["owner"].post(reverse("imports", args=[self.league.slug]), {"file": file})
        return self.league.uploads.get().pk

    def address(self, name, parameters):
        own = next(value for starts, value in self._own.items() if name.startswith(starts))
        return reverse(name, kwargs={each: self.parameters.get(each, own) for each in parameters})

    def ask(self, role, method, address, data=None):
        """Whatever the request changes is undone."""
        client = self.browsers[role]
        cookies = deepcopy(client.cookies)
        with transaction.atomic():
            if method == "get":
                response = client.get(address, data)
            else:
                response = client.post(address, urlencode(data), FORM_ENCODED)
            transaction.set_rollback(True)
        client.cookies = cookies
        return response
