"""A game's forms and pages say what applies to it, and nothing of another's."""

import pytest
from django.urls import reverse

from games.models import GameSession
from games.rules.abroasta.game import FIRST_SLAP, OTHER_SLAPS
from games.tables import Setup
from tests.forms import words_of
from tests.games.views.site import address, fields_in


@pytest.mark.parametrize(("game", "is_offered"), [("president", True), ("abroasta", False)])
def test_only_president_offers_gentler_titles(client, game, is_offered):
    page = client.post("/tables/new/", {"name": "North", "game": game}, follow=True)
    assert ("Scum" in words_of(page)) == is_offered


def test_an_older_abroasta_form_is_still_taken_and_its_choice_kept(client):
    client.post("/tables/new/", {"name": "North", "game": "abroasta"})
    session = GameSession.objects.get()
    setup = address("table_setup", session)
    older = {"limit": 50, "four_of_clubs": "hand", "family_friendly": "on"}
    drawn = client.post(setup, older).text
    assert "data-saved" in client.post(setup, fields_in(drawn) | {"limit": 60}).text
    session.refresh_from_db()
    saved = Setup.of_session(session)
    assert (saved.options["limit"], saved.family_friendly) == (60, True)


def test_a_family_leagues_settings_speak_of_titles_under_president_alone(visit, cast, league):
    league.club.family_friendly = True
    league.club.save()
    owner, settings = visit(cast.ann), reverse("league_settings", args=[league.slug])
    tables = words_of(owner.get(settings)).split("President tables")[1]
    president, abroasta = tables.split("Abroasta tables")
    assert "Scum" in president
    assert "Scum" not in abroasta


def test_abroastas_rules_give_the_slap_clocks(client):
    words = words_of(client.get("/rules/abroasta/"))
    assert f"The first slap must come within {FIRST_SLAP.seconds} seconds." in words
    assert f"The others then have {OTHER_SLAPS.seconds} seconds." in words
