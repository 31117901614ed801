"""Which recaps members are told of, and when."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import translation

from games.registry import SPECS
from games.rules.messages import Message, dump_message
from games.scorekeeper.lifecycle import discard, open_sheet
from leagues.actions import archiving
from leagues.actions.rulings import rule
from leagues.models import Recap, Ruling
from leagues.notices.tasks import send_notices
from tests.forms import words_of
from tests.leagues.evenings import MONDAY, played
from tests.leagues.importing.organiser import Organiser
from tests.leagues.recaps.mornings import on_paper, recap_of, sweep, told
from tests.notice_services import services  # noqa: F401


def test_members_and_their_chat_hear_of_a_session_once(league, cast, session, services, visit):  # noqa: F811
    chat = services.chat("slack")
    chat.connect(league)
    for _ in range(2):
        sweep()
        send_notices()
    assert (told(cast.dan), told(cast.eve)) == (["Ann wins at President"], [])
    [message] = chat.received
    assert "Asshole: Dan." in message
    assert recap_of(league, session) in message


def test_a_recap_is_on_the_leagues_home_for_a_week(league, cast, session, visit, clock):
    sweep()
    assert recap_of(league, session) in visit(cast.cat).get(league.get_absolute_url()).text
    clock(days=8)
    assert "See the recap" not in visit(cast.cat).get(league.get_absolute_url()).text


def test_a_night_is_told_as_one_when_it_has_been_quiet_for_half_an_hour(
    league, cast, four, night, clock, visit
):
    played(league, four)
    played(league, four, at=MONDAY + timedelta(minutes=30))
    clock(minutes=89)
    sweep()
    assert told(cast.dan) == []
    clock(minutes=90)
    sweep()
    assert told(cast.dan) == ["Ann wins the night"]
    assert recap_of(league, night) in visit(cast.dan).get(night.get_absolute_url()).text


def test_a_night_waits_for_its_last_table_however_late(league, cast, four, night, session, clock):
    sheet = open_sheet(league.club, "president", cast.ann, four)
    clock(hours=7)
    sweep()
    assert told(cast.dan) == []
    discard(sheet)
    sweep()
    assert told(cast.dan) == ["Ann wins the night"]


def test_a_night_on_which_nobody_played_is_not_told(league, cast, night, clock, visit):
    clock(hours=7)
    sweep()
    assert told(cast.dan) == []
    assert "There is no recap" in words_of(visit(cast.dan).get(recap_of(league, night)))


def test_a_sheet_is_told_only_once_it_is_approved(league, cast):
    league.approves_scores = True
    league.save()
    sheet = on_paper(league, cast.cat, cast.dan, cast.bob, cast.ann)
    rule(sheet, Ruling.Kind.HOLD, None)
    sweep()
    assert told(cast.dan) == []
    rule(sheet, Ruling.Kind.APPROVE, cast.bob)
    sweep()
    assert told(cast.dan) == ["Cat wins at President"]


def test_a_season_is_told_but_not_a_session_that_is_history(cast, season):
    assert told(cast.dan) == ["Ann is champion of Season 1"]


def test_an_import_of_years_up_to_this_very_night_tells_nobody(league, cast, night, visit, clock):
    clock(hours=12)
    days = [f"{year}-{month:02}-03" for year in range(2021, 2025) for month in (2, 8)]
    rows = [f"{day},President,{day[:4]},1,2,3" for day in days]
    rows += ["2025-02-28,President,Winter,1,2,3", "2025-03-03,President,,1,2,3"]
    file = "\n".join(["date,game,season,Ann,Bob,Cat", *rows])
    Organiser(visit(cast.bob), league).import_file(file)
    sweep()
    assert league.seasons.filter(closed=True).count() == 5
    assert (told(cast.dan), Recap.objects.count()) == ([], 0)

    for row in (league.seasons.first(), night, league.club.sessions.latest("started_at")):
        assert "Asshole" in visit(cast.dan).get(recap_of(league, row)).text
    sweep()
    assert told(cast.dan) == []


def test_an_archived_league_tells_nobody_but_keeps_its_recaps(league, cast, session, visit):
    archiving.archive(league, cast.ann)
    sweep()
    assert told(cast.dan) == []
    assert "Ann wins at President" in visit(cast.dan).get(recap_of(league, session)).text


@pytest.mark.parametrize("game", SPECS)
def test_a_record_is_stored_alike_whoever_reads_the_recap_first(game):
    def stored(language):
        with translation.override(language):
            feats = SPECS[game].records.feats.values()
            return [dump_message(feat.describe(1234.5)) for feat in feats]

    assert stored("de") == stored("en-gb")


def test_an_upgrade_rewords_an_old_headline_and_sends_nothing(league, cast, session, services):  # noqa: F811
    chat = services.chat("slack")
    chat.connect(league)
    sweep()
    send_notices()
    league.notices.update(headline=dump_message(Message("As it used to be put")))
    import_module("leagues.migrations.0016_reword_recaps").outdate_told_recaps(apps, None)
    sweep()
    send_notices()
    assert (told(cast.dan), len(chat.received)) == (["Ann wins at President"], 1)
