"""Rows as the first release left them, which its migration brings up to date."""

import json
import zlib
from datetime import timedelta
from importlib import import_module

from django.apps import apps

from tests.forms import words_of
from tests.leagues.importing.organiser import members, orders

migration = import_module("leagues.migrations.0007_earlier_imports")


def test_an_upload_that_was_read_as_windows_1252_opens_and_is_confirmed(bob, league):
    rows = [[1, ["date", "game", "Zoë", "Ann"], ""], [2, ["2025-03-06", "Scum", "1", "2"], ""]]
    sheet = {"rows": rows, "name": "", "hidden": False, "delimited": True, "encoding_assumed": True}
    upload = league.uploads.create(content=zlib.compress(json.dumps([sheet]).encode()))
    migration.name_the_encodings(apps, None)
    page = bob.client.get(upload.get_absolute_url())
    assert "read as Windows-1252 (Western European). Check the spelling: Zoë To" in words_of(page)
    bob.confirm(page)
    assert orders(league) == ["Zoë Ann"]


def test_a_member_who_had_been_merged_with_an_older_one_outlasts_the_import(bob, league):
    source = bob.import_file("date,game,Gus,Hal\n2025-03-06,Scum,1,2")
    gus = league.club.memberships.filter(player__display_name="Gus")
    gus.update(joined_at=source.created_at - timedelta(days=1))
    migration.spare_merged_members(apps, None)
    bob.undo(source)
    assert members(league) == ["Ann", "Bob", "Cat", "Dan", "Gus"]
