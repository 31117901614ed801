"""Spreadsheets on their way into a league, and what each brought."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import GameSession
from leagues.models.leagues import League


class Upload(models.Model):
    """A file that an organiser is still looking over, and their answers so far."""

    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    file_name = models.CharField(max_length=255)
    content = models.BinaryField(help_text="Its sheets, as compressed JSON.")
    date_order = models.CharField(max_length=3, blank=True)
    mends = models.JSONField(default=dict, help_text="For each mended row, its new cells.")
    matches = models.JSONField(default=dict, help_text="For each name, the player chosen.")
    adds_seasons = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.league.slug, self.pk])


class Import(models.Model):
    class State(models.TextChoices):
        WRITING = "writing", "Being imported"
        PUBLISHED = "published", "Imported"
        UNDOING = "undoing", "Being undone"
        UNDONE = "undone"

    BUSY = (State.WRITING, State.UNDOING)

    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    file_name = models.CharField(max_length=255)
    state = models.CharField(
        max_length=10,
        choices=State,
        default=State.WRITING,
        help_text="None of its sessions is filed as a result until it is published.",
    )
    size = models.PositiveIntegerField(help_text="How many sessions it adds.")
    seasons = models.JSONField(default=list, help_text="The seasons that it adds or stretches.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["league"],
                condition=Q(state__in=["writing", "undoing"]),
                name="one_import_at_a_time",
            )
        ]

    def __str__(self) -> str:
        return self.file_name

    @property
    def is_busy(self) -> bool:
        return self.state in self.BUSY


class ImportBatch(models.Model):
    """Sessions that are confirmed and not yet written. Writing them deletes this row."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="batches")
    sessions = models.TextField(help_text="As JSON.")

    class Meta:
        verbose_name_plural = "import batches"

    def __str__(self) -> str:
        return f"Batch of {self.source}"


class ImportedSession(models.Model):
    session = models.OneToOneField(
        GameSession, models.CASCADE, primary_key=True, related_name="imported"
    )
    source = models.ForeignKey(Import, models.CASCADE, related_name="sessions")
    day = models.DateField(help_text="As the file had it, whatever becomes of the time zone.")

    def __str__(self) -> str:
        return f"Session from {self.source}"


class ImportedName(models.Model):
    """Who a name in a file was. The next file matches alike, even after a claim or a renaming."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="names")
    key = models.CharField(max_length=200)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="imported_names"
    )
    was_new = models.BooleanField(help_text="Whether the import made this member.")

    def __str__(self) -> str:
        return self.key
