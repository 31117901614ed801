"""An organiser at the import pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from leagues import tasks
from leagues.importing.tasks import carry_out_imports
from tests.forms import form_in


class Organiser:
    def __init__(self, client, league):
        self.client, self.league = client, league
        self.home = f"/leagues/{league.slug}/"

    def upload(self, content):
        content = content if isinstance(content, bytes) else content.encode()
        file = SimpleUploadedFile("results.csv", content)
        return self.client.post(f"{self.home}imports/", {"file": file}, follow=True)

    def press(self, page, button, **changes):
        """On a page as it was drawn, however long ago."""
        return self._once_done(form_in(page, button).send(**changes))

    def confirm(self, page, **changes):
        return self.press(page, "Update the preview", confirm="", **changes)

    def import_file(self, content, **changes):
        self.confirm(self.upload(content), **changes)
        assert not self.league.uploads.exists()
        return self.league.imports.latest("pk")

    def undo(self, source):
        return self.post(f"imports/{source.pk}/undo/")

    def merge(self, extra, kept):
        extra, kept = (self.membership(name).pk for name in (extra, kept))
        self.post("merge/", extra=extra, kept=kept, sure="on")

    def post(self, path, **fields):
        return self._once_done(self.client.post(self.home + path, fields, follow=True))

    def membership(self, name):
        return self.league.club.memberships.get(player__display_name=name)

    def _once_done(self, page):
        carry_out_imports()
        tasks.catch_up()
        return page


def members(league):
    return sorted(each.player.name for each in league.club.memberships.all())


def orders(league):
    """Each session's finishing order."""
    sessions = league.club.sessions.order_by("started_at", "pk")
    return [" ".join(seat.name for seat in each.seats.order_by("place")) for each in sessions]


def spans(league):
    """Up to the season that the league was founded with. The calendar adds the later ones."""
    seasons = league.seasons.filter(starts_on__lt="2025-06-01")
    return [(each.name, str(each.starts_on), str(each.ends_on)) for each in seasons]
