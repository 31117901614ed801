"""Each notice reaches a player, and a group chat, in their own language."""

import re
from datetime import date, time
from decimal import Decimal

import pytest
from django.utils import translation

from accounts.models import Player
from games.rules.messages import Message
from games.words import in_words
from leagues.actions import nights
from leagues.models import Notice
from leagues.notices.tasks import send_notices
from tests.forms import form_on, words_of
from tests.leagues.notices.telling import announce, announce_and_send, inbox_of, report_of
from tests.pseudo_language import english_in, widened

GERMAN = {"Accept-Language": "de"}


def reads(player, language):
    Player.objects.filter(pk=player.pk).update(language=language)


def plan(league):
    nights.schedule(league, "president", date(2025, 3, 7), time(20))


def chat_page(league):
    return f"/leagues/{league.slug}/chats/slack/"


def test_one_night_is_told_to_each_in_their_own(league, cast, services, phone, chat):
    others = services.browser()
    others.subscribe(cast.bob)
    reads(cast.cat, "de")
    league.group_chats.update(language="fr")
    with translation.override("ja"):
        plan(league)
        send_notices()
    assert re.search("Freitag.*März", phone.received[0]["body"])
    assert "Friday 7 March" in others.received[0]["body"]
    assert re.search("vendredi.*mars", chat.received[0])


def test_a_mail_and_its_way_out_are_in_its_readers(league, cast, mailbox, visit, pseudo_language):
    announce(league)
    reads(cast.cat, pseudo_language)
    send_notices()
    [mail] = mailbox.delivered
    assert widened("An announcement") in mail["Subject"]
    assert widened("Stop all mail:") in mail.get_content()
    assert mail["Content-Language"] == pseudo_language

    browser, stop = visit(), re.search("/stop-mail/[^/]+/", mail.get_content())[0]
    assert widened("Stop all mail?") in browser.get(stop, headers=GERMAN).text
    browser.post("/accounts/language/", {"language": "en-gb"})
    assert "Stop all mail?" in browser.get(stop).text


def test_a_password_reset_is_not_in_the_askers(cast, mailbox, visit, pseudo_language):
    reads(cast.cat, pseudo_language)
    visit().post("/accounts/password/reset/", {"email": "cat@example.org"}, headers=GERMAN)
    [mail] = mailbox.delivered
    assert widened("Choose a new password") in mail["Subject"]
    assert not english_in(re.sub(r"http\S+|\bcat\b", "", mail.get_content()))


def test_a_notice_that_was_stored_long_ago_still_reads(league, cast, cat, pseudo_language):
    announce(league)
    Notice.objects.update(headline={"code": ["Said no more: {n}", "", ""], "values": {"n": "+1.5"}})
    reads(cast.cat, pseudo_language)
    assert inbox_of(cat) == ["Said no more: +1.5"]


def test_a_bonus_has_its_readers_decimal_sign(league, cast, cat, bob):
    form = form_on(bob, f"/leagues/{league.slug}/points/", "Give the points")
    form.send(player=cast.cat.pk, amount=Decimal("1.5"), reason="Snacks")
    assert inbox_of(cat) == ["Bonus points for you: +1.5"]
    reads(cast.cat, "de")
    number = Message.in_context("a number", "{whole}.{fraction}", whole="+1", fraction="5")
    assert inbox_of(cat) == [
        in_words(Message("Bonus points for you: {points}", points=number), "de")
    ]


def test_a_chat_starts_in_its_organisers_and_keeps_it_when_replaced(
    league, cast, services, bob, visit, pseudo_language
):
    chat, owner = services.chat("slack"), visit(cast.ann)
    reads(cast.bob, pseudo_language)
    form_on(bob, chat_page(league), widened("Save")).send(**chat.form)
    assert "· Wide English" in words_of(owner.get(report_of(league)))
    form_on(owner, chat_page(league), "Save").send(**chat.form)
    assert "A test is posted" in form_on(owner, report_of(league), "Send a test").send().text
    assert chat.received[0].startswith(widened("A test from Card Night"))


def test_a_chats_language_is_changed_without_its_address(league, chat, bob, cat, pseudo_language):
    assert "· English" in words_of(bob.get(report_of(league)))
    form = form_on(bob, chat_page(league), "Wide English")
    assert "language is saved" in form.send().text
    assert "language is saved" in form.send().text
    announce_and_send(league)
    assert widened("An announcement") in chat.received[0]

    page = cat.get(re.search(r"/leagues/[^\s>]+", chat.received[0])[0])
    assert page["Content-Language"] == "en-gb"
    assert f'/picture.png?language={pseudo_language}"' in page.text


@pytest.mark.parametrize("language", ["", "tlh"])
def test_a_chat_takes_no_language_that_the_site_lacks(league, chat, bob, language):
    page = form_on(bob, chat_page(league), "Deutsch").send(language=language)
    assert "Pick one of these languages." in page.text
    assert league.group_chats.get().language == "en-gb"


def test_only_an_organiser_sets_it_and_only_while_the_chat_is_there(league, chat, bob, cat):
    left_open = form_on(bob, chat_page(league), "Deutsch")
    assert cat.post(chat_page(league), {"language": "fr"}).status_code == 403
    form_on(bob, chat_page(league), "Remove").send()
    assert "has been removed already" in left_open.send().text
    assert not league.group_chats.exists()
