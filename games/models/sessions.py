"""A session, and who sat at it. While it is live, only its runner writes these rows."""

from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.names import name_of_bot
from games.models.clubs import Club, Membership
from games.models.deals import DealSet
from games.rules import GAMES
from games.words import in_words

CODE_OUTLIVES_SESSION = timedelta(hours=1)
ATTENDANCE_IS_FRESH_FOR = timedelta(minutes=10)
"""A runner renews ``attended_at`` this often, so an older one was left by a crash."""


def game_choices() -> list[tuple[str, str]]:
    """A function, so that a game which registers itself needs no migration."""
    return [(key, in_words(game.name)) for key, game in GAMES.items()]


def first_game() -> str:
    return next(iter(GAMES))


class SessionQuerySet(models.QuerySet["GameSession"]):
    def visible_to(self, player: Player | None, *, code: str | None = None) -> Self:
        """The one rule of who may see a session.

        A club's sessions are its members', or everyone's if it is public. Any other session is
        its participants'. Whoever leaves a club keeps the history of the sessions that they
        played, but not their tables. A table's code lets its holder watch too, until soon after
        the end, unless its club is private. No history page takes a code. Nobody sees a deleted
        club's sessions.
        """
        allowed = Q(club__is_public=True)
        if player is not None:
            allowed |= Q(club__in=Membership.objects.filter(player=player).values("club"))
            sat = Q(pk__in=Seat.objects.filter(player=player).values("session"))
            allowed |= sat & Q(club=None)
            if code is None:
                allowed |= sat & Q(started_at__isnull=False, ended_at__isnull=False)
        allowed &= Q(club__deleted_at=None)
        if code is None:
            return self.filter(allowed)
        live = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - CODE_OUTLIVES_SESSION)
        return self.filter(allowed | (Q(club=None) & live), code=code)

    def ordinary(self) -> Self:
        """Those that belong in results, statistics and a player's history."""
        return self.filter(purpose="")

    def open(self) -> Self:
        """Live tables that have not ended, the newest first."""
        return self.filter(source=GameSession.Source.LIVE, ended_at=None).order_by("-pk")

    def in_use(self) -> Self:
        """Live tables that are open, or that ended so lately that people may still be talking."""
        lately = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - CODE_OUTLIVES_SESSION)
        return self.filter(lately, source=GameSession.Source.LIVE)

    def attended_lately(self) -> Self:
        lately = timezone.now() - 2 * ATTENDANCE_IS_FRESH_FOR
        return self.filter(attended=True, attended_at__gt=lately)

    def on_show(self) -> Self:
        """Listed tables that someone is sitting at, and that a stranger could join."""
        return self.filter(listed=True, locked=False, club=None).attended_lately()

    def seating(self, player: Player) -> Self:
        seats = Seat.objects.filter(player=player, state__in=Seat.PRESENT)
        return self.filter(pk__in=seats.values("session"))

    def ruling_on(self, player: Player) -> Self:
        """Those that have removed or muted them, or that let them past a lock."""
        lists = (GameSession.barred, GameSession.muted, GameSession.admitted)
        named = Q()
        for people in lists:
            named |= Q(pk__in=people.through.objects.filter(player=player).values("gamesession"))
        return self.filter(named)

    def with_headcount(self) -> Self:
        return self.annotate(headcount=Count("seats", filter=Q(seats__state__in=Seat.PRESENT)))


class GameSession(models.Model):
    class Source(models.TextChoices):
        LIVE = "live"
        SCORED = "scored", "Scored by hand"
        IMPORTED = "imported"

    class Purpose(models.TextChoices):
        """Of a table that is one player's alone, and in no statistic. Other sessions have none."""

        DAILY = "daily", "The daily deal"
        DRILL = "drill", "A position played again"
        GUIDED = "guided", "A guided first game"

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        ENDED_EARLY = "ended_early", "Ended early"
        ABANDONED = "abandoned"

    code = models.CharField(max_length=6, unique=True, null=True, blank=True)
    game = models.CharField(max_length=20, choices=game_choices)
    source = models.CharField(max_length=10, choices=Source, default=Source.LIVE)
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="sessions")
    purpose = models.CharField(max_length=6, choices=Purpose, blank=True, default="", db_default="")
    deals = models.ForeignKey(
        DealSet,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="sessions",
        help_text="If other tables play the same ones.",
    )
    options = models.JSONField(default=dict, blank=True, help_text="As in the game record.")
    founders = models.PositiveSmallIntegerField(default=0, help_text="Seats at the first deal.")

    listed = models.BooleanField(default=False)
    turn_seconds = models.PositiveSmallIntegerField(null=True, blank=True, default=30)
    show_playable = models.BooleanField(default=False)
    show_pile_sizes = models.BooleanField(default=False)
    family_friendly = models.BooleanField(default=False)

    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    barred = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    muted = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    locked = models.BooleanField(default=False, db_default=False)
    admitted = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="+", help_text="Who may pass the lock."
    )
    watchers_chat = models.BooleanField(default=True, db_default=True)
    arranged = models.BooleanField(
        default=False, db_default=False, help_text="Whether its club or the site seats it."
    )
    paused = models.BooleanField(default=False)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    attended = models.BooleanField(default=False, help_text="Whether a player is connected.")
    attended_at = models.DateTimeField(default=timezone.now, help_text="When one last was.")

    objects = SessionQuerySet.as_manager()

    class Meta:
        verbose_name = "session"
        indexes = [
            models.Index(fields=["attended_at"], condition=Q(ended_at=None), name="open_tables"),
            models.Index(fields=["club", "started_at"], name="club_history"),
            models.Index(fields=["club", "ended_at"], name="club_open_tables"),
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} {self.code or self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def is_family_friendly(self) -> bool:
        return self.family_friendly or bool(self.club and self.club.family_friendly)

    @property
    def is_drop_in(self) -> bool:
        """Whether the site arranged it, for people who asked to play with anyone."""
        return self.arranged and self.club_id is None


LESSONS = (GameSession.Purpose.DRILL, GameSession.Purpose.GUIDED)
"""The purposes of tables that last one round, which nobody looks back on."""


class Seat(models.Model):
    """A place in a session, which stays with its player when the chairs change."""

    class State(models.TextChoices):
        HELD = "held", "Held for someone on their way to a rematch"
        JOINING = "joining", "Joins after this round"
        SEATED = "seated"
        LEAVING = "leaving", "Left, and a bot plays on"
        LEFT = "left"

    PRESENT = (State.HELD, State.JOINING, State.SEATED)

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="seats"
    )
    bot = models.CharField(max_length=10, blank=True, help_text="Its level, if a bot sits here.")
    bot_name = models.CharField(max_length=24, blank=True)
    fills_in = models.BooleanField(default=False, help_text="A bot that only makes up the numbers.")
    state = models.CharField(max_length=10, choices=State, default=State.SEATED)
    removed = models.BooleanField(default=False, help_text="Whether the others made them leave.")
    place = models.PositiveIntegerField(null=True, blank=True, help_text="Imported sessions only.")
    score = models.IntegerField(null=True, blank=True, help_text="Imported, in place of a place.")

    class Meta:
        ordering = ["session_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="one_seat_per_number"),
            models.UniqueConstraint(fields=["session", "player"], name="one_seat_per_player"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.player:
            return self.player.name
        # On a score sheet, it is the typed name of someone who has no account.
        return name_of_bot(self.bot_name) if self.bot else self.bot_name

    @property
    def is_present(self) -> bool:
        return self.state in self.PRESENT
