"""A file that is slow to read is read in a child process, and never while a page is fetched."""

import os
import subprocess
import sys

import pytest
from django.conf import settings

from games.rules.errors import Refused
from leagues.importing import child, drawing, packing, tasks, uploads
from leagues.models import DrawnPreview
from tests.forms import words_of
from tests.leagues.evenings import played
from tests.leagues.importing.organiser import orders

NIGHT = "date,game,Ann,Gus,Hal\n2025-03-06,President,1,2,3\n"
WAITING, PREVIEW = "Reading results.csv", "1 new session in results.csv"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def all_are_long(monkeypatch):
    monkeypatch.setattr(packing, "LONGEST_SHORT_FILE", 10)


@pytest.fixture
def children(monkeypatch):
    """Runs each child's job here, where it sees the test's transaction, and lists them."""
    jobs = []

    def run_here(job, *arguments):
        jobs.append(job.__name__)
        return job(*arguments)

    for module in (drawing, packing, uploads):
        monkeypatch.setattr(module, "run_in_child", run_here)
    return jobs


def again(page, **options):
    return page.client.get(page.request["PATH_INFO"], **options)


def once_drawn(page, league):
    tasks.draw_preview(league.uploads.get().pk, settings.LANGUAGE_CODE)
    return again(page)


@pytest.fixture
def drawn(bob, league, all_are_long, children):
    return once_drawn(bob.upload(NIGHT), league)


def test_a_real_child_draws_and_confirms_and_its_parent_reads_nothing(
    transactional_db, bob, league, monkeypatch
):
    # The tests' own settings would give the child another folder, and so another secret key.
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    page = bob.upload(NIGHT)
    monkeypatch.setattr(packing, "LONGEST_SHORT_FILE", 10)
    monkeypatch.delattr(packing.PackedFile, "sheets")
    assert WAITING in words_of(again(page))
    page = once_drawn(page, league)
    assert PREVIEW in words_of(page)
    bob.confirm(page)
    assert orders(league) == ["Ann Gus Hal"]


def test_the_page_queues_the_job_until_it_is_done(
    bob, league, all_are_long, children, monkeypatch, django_capture_on_commit_callbacks
):
    page = bob.upload(NIGHT)
    assert (WAITING in words_of(page), children) == (True, ["_pack"])
    monkeypatch.setattr(tasks.draw_preview, "delay", tasks.draw_preview)
    with django_capture_on_commit_callbacks(execute=True):
        assert [again(page, headers=HTMX).status_code for _ in range(2)] == [204, 204]
    assert PREVIEW in words_of(again(page, headers=HTMX))
    assert children == ["_pack", "_draw"]


def test_a_short_file_in_a_league_with_a_long_history_waits_too(bob, league, four, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_SESSIONS_COMPARED_QUICKLY", 1)
    played(league, four, settle=False)
    assert PREVIEW in words_of(page := bob.upload(NIGHT))
    played(league, four, settle=False)
    assert WAITING in words_of(again(page))


def test_an_answer_is_read_into_the_next_preview(bob, league, cast, drawn):
    page = bob.press(drawn, "Update the preview", **{"name:gus": str(cast.cat.pk)})
    assert WAITING in words_of(page)
    bob.confirm(once_drawn(page, league))
    assert orders(league) == ["Ann Cat Hal"]


def test_a_new_member_outdates_the_drawing_and_what_was_drawn_is_not_confirmed(bob, league, drawn):
    bob.post("names/", name="Hal")
    assert WAITING in words_of(again(drawn))
    assert "that preview was out of date" in bob.confirm(drawn).text
    assert orders(league) == []


def test_confirming_twice_imports_once(bob, league, drawn):
    bob.confirm(drawn)
    bob.confirm(drawn)
    assert (league.imports.count(), orders(league)) == (1, ["Ann Gus Hal"])


def test_an_organiser_who_has_left_confirms_nothing(bob, league, cast, drawn, children):
    league.club.memberships.filter(player=cast.bob).delete()
    children.clear()
    assert bob.confirm(drawn).status_code in (403, 404)
    assert (children, league.imports.count()) == ([], 0)


def test_a_drawing_is_for_one_language_and_is_soon_cleared_away(drawn, move_clock, pseudo_language):
    assert again(drawn, headers=HTMX | {"Accept-Language": pseudo_language}).status_code == 204
    move_clock(minutes=11)
    assert WAITING in words_of(again(drawn))
    tasks.carry_out_imports()
    assert not DrawnPreview.objects.exists()


def test_a_page_that_waits_for_a_discarded_file_is_reloaded(bob, drawn):
    bob.press(drawn, "Choose another file")
    assert again(drawn, headers=HTMX)["HX-Refresh"] == "true"


def test_a_reading_that_fails_says_so_and_can_be_tried_again(
    bob, league, all_are_long, children, monkeypatch
):
    page = bob.upload(NIGHT)
    with monkeypatch.context() as patched:
        patched.delattr(packing.PackedFile, "sheets")
        page = once_drawn(page, league)
    assert "Something went wrong" in page.text
    assert PREVIEW in words_of(once_drawn(bob.press(page, "Read it again"), league))


def test_a_child_that_dies_is_a_refusal():
    with pytest.raises(Refused, match="could not be read to its end"):
        child.run_in_child(os._exit, 1)


ORPHANING = """
from leagues.importing.child import run_in_child
run_in_child(exec, "import threading; print(flush=True); threading.Event().wait(60)")
"""


def test_a_child_ends_when_its_parent_is_killed():
    """Its output is closed only when it has gone."""
    with subprocess.Popen([sys.executable, "-c", ORPHANING], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline()
        parent.kill()
        assert parent.communicate(timeout=30)[0] == b""
