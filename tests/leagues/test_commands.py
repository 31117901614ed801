import re

from django.apps import apps
from django.core.management import call_command

from accounts.models import Player
from games.history.records import record_of
from games.models import RoundStats
from leagues import demo
from leagues.dashboards.standings import honours
from leagues.models import League, Line, Standing, Tally
from tests.leagues.evenings import all_figures, played, simulated


def row_counts():
    models = [
        m for app in ("accounts", "games", "leagues") for m in apps.get_app_config(app).get_models()
    ]
    return {model.__name__: model.objects.count() for model in models}


def test_rebuild_mends_every_figure(league, cast, four, capsys):
    simulated(league, "president", four)
    played(None, [cast.ann, cast.eve])
    before = all_figures()
    RoundStats.objects.update(passes=99)
    Line.objects.update(place=7)
    Tally.objects.update(ratings={})
    Standing.objects.filter(rank=2).delete()
    call_command("rebuild")
    assert all_figures() == before
    assert "2 sessions" in capsys.readouterr().out


def test_demo_plays_two_seasons_and_can_be_removed(league, four, client, capsys, monkeypatch):
    monkeypatch.setattr(demo, "NIGHTS_A_SEASON", 1)
    league.seasons.update(renews=False)
    played(league, four)
    before = row_counts()
    call_command("demo")
    login, password = re.search(
        r"^login: (.+)\npassword: (.+)$", capsys.readouterr().out, re.M
    ).groups()
    made = League.objects.get(is_demo=True)
    assert [each.player.name.endswith("(demo)") for each in made.club.memberships.all()] == [
        True
    ] * 12
    assert all(season.standings.exists() for season in made.seasons.all())
    assert {row.season.name for row in honours(made)} == {"Season 1"}
    assert record_of(made.club.sessions.first()).outcome()["over"]
    assert client.get(made.get_absolute_url()).status_code == 200
    assert (
        client.post("/accounts/login/", {"login": login, "password": password}).status_code == 302
    )
    call_command("demo", "--remove")
    assert row_counts() == before


def test_a_demo_account_that_sat_with_real_people_stays_in_their_history(cast, monkeypatch):
    monkeypatch.setattr(demo, "split", lambda *arguments: [])
    _, owner, _ = demo.make_demo()
    session = played(None, [owner, cast.ann])
    call_command("demo", "--remove")
    assert session.seats.count() == 2
    assert not Player.objects.get(pk=owner.pk).has_usable_password()
