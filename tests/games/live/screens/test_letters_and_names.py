"""The letters on the cards, and the names that the site makes up, follow the reader's language."""

import json
import re

import polib
import pytest
from django.template import Context, Template
from django.utils import translation

from accounts.deletion import delete_account
from accounts.forms import ProfileForm
from accounts.models import Player
from games.access.people import Person
from games.history.records import record_of
from games.live.scaled.serialising import dump, parse
from games.models import Seat
from games.rules.cards import Card
from games.rules.messages import Message, dump_message, parse_message
from games.tables import Setup, open_table
from games.words import in_words
from tests.games.live.kit import LiveTable, Tab

# A little made-up Dutch, under a code that no real language will want. Its queen's D is also the
# key for diamonds, and its king's H that for a hint.
DUTCH, LOCALE = "en-xb", "en_XB"
HANDS = ["3S 9S QH", "4S 5H KD", "6S 7H QD", "8S TH JD"]
WORDS = {
    ("the letter on a jack", "J"): "B",
    ("the letter on a queen", "Q"): "D",
    ("the letter on a king", "K"): "H",
    (None, "Guest"): "Logé",
    (None, "Former player"): "Oud-speler",
    (None, "Expert"): "Kenner",
}


@pytest.fixture(autouse=True)
def dutch(settings, tmp_path):
    """A language that comes with a catalogue, and no code."""
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for (context, english), words in WORDS.items():
        catalogue.append(polib.POEntry(msgctxt=context, msgid=english, msgstr=words))
    folder = tmp_path / LOCALE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    catalogue.save_as_mofile(folder / "django.mo")
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [("en-gb", "English"), (DUTCH, "Nederlands")]


def rendered(source, language, **values):
    with translation.override(language):
        return Template("{% load card_keys cards %}" + source).render(Context(values))


def decks_in(html):
    return set(re.findall(r'href="(/cards\.svg[^#]*)#', html))


@pytest.mark.parametrize(("language", "letters"), [("en-gb", "AJQK"), (DUTCH, "ABDH")])
def test_a_page_loads_one_deck_which_has_its_readers_letters(client, db, language, letters):
    [address] = decks_in(rendered('{{ "QH"|face }}{% card_back %}{{ 3|fan_of_backs }}', language))
    for browser in ("en-gb", DUTCH):
        drawing = client.get(address, headers={"Accept-Language": browser}).text
        assert re.findall(r'id="index-[AJQK]H"><text[^>]*>(\w+)<', drawing) == list(letters)


def test_an_outdated_address_still_gets_a_deck(client, db):
    assert client.get("/cards.svg?v=gone").text == client.get("/cards.svg").text


def test_each_reader_at_a_table_sees_their_own_letters(venue, table):
    live = table(options={"hand_size": 3}).start(HANDS)
    english, dutch = live.tabs[1], Tab(venue, live.session, live.tabs[2].player, language=DUTCH)
    live.host.move("play", "QH")
    assert "Q♥" in english.text("doing-0")
    assert "D♥" in dutch.text("doing-0")
    assert decks_in("".join(english.frames)).isdisjoint(decks_in("".join(dutch.frames)))
    assert live.events[-1]["cards"] == ["QH"]
    with translation.override(DUTCH):
        assert Card("QH").sign == str(Card("QH").label) == "Q♥"


@pytest.mark.parametrize(
    ("language", "keys"),
    [
        ("en-gb", "T=T J=J Q=Q K=K A=A AS=S AD=D AH=H AC=C"),
        (DUTCH, "T=T J=B Q=D K=K A=A AS=S AD=F AH=H AC=C"),
    ],
)
def test_the_keys_are_the_letters_on_the_cards_and_none_has_two_uses(language, keys):
    html = rendered("{% rank_keys %}{% ace_keys %}", language)
    assert " ".join(map("=".join, re.findall(r'data-picks="(\w+)">(\w)<', html))) == keys


@pytest.fixture
def nameless(venue, guest):
    """Two guests who gave no name, one who typed something like it, and North, who is the host."""
    players = [guest("North"), guest(""), guest(""), guest("Guest 007")]
    session = open_table("president", players[0], Setup({"hand_size": 3}), others=players[1:])
    live = LiveTable(venue, session, players)
    live.host.language = DUTCH
    live.host.reload()
    return live


def test_each_reader_has_their_own_word_for_a_guest(nameless):
    dutch, first, second, _ = nameless.tabs
    # The table's own work must not take the language of whoever set it going.
    with translation.override(DUTCH):
        second.send(do="say", text="Guest")
        nameless.start(HANDS).finish_round()
    seats = " ".join(dutch.text(f"seat-{seat}") for seat in range(4))
    assert re.findall(r"Logé 2|Logé|Guest 007|Guest", seats) == ["Logé", "Logé 2", "Guest 007"]
    assert '<bdi>Logé 2</bdi> <span dir="auto">Guest</span>' in dutch.feed
    assert "Logé 2 plays" in dutch.feed
    assert "Guest 2 plays" in first.feed
    assert "Logé" not in "".join(first.frames)
    with translation.override(DUTCH):
        names = record_of(nameless.session).players
        assert list(map(str, names)) == ["North", "Guest", "Guest", "Guest 007"]


def test_a_guest_can_be_removed_by_a_host_who_reads_another_language(nameless):
    host = nameless.host
    [name] = set(re.findall(r'data-name="((?:Guest|Logé) 2)"', "".join(host.regions.values())))
    assert host.send(do="remove", seat=2, name=name) is None
    assert "Logé 2 is removed" in host.feed


def test_made_up_names_are_stored_in_english_and_shown_in_any_language(db):
    gone, stranger = Player.objects.create_user("ann"), Player.without_account("")
    with translation.override(DUTCH):
        delete_account(gone)
        stranger.display_name = stranger.numbered_name
    gone.refresh_from_db()
    named = [gone, stranger, Seat(bot="expert", bot_name="Expert"), Seat(bot_name="Expert")]
    page = "{% for each in named %}{{ each.name|isolated|striptags }};{% endfor %}"
    english = f"Former player {gone.pk};Guest {stranger.pk};Expert;Expert;"
    assert rendered(page, "en-gb", named=named) == english
    assert rendered(page, DUTCH, named=named) == (
        f"Oud-speler {gone.pk};Logé {stranger.pk};Kenner;Expert;"
    )


def test_a_made_up_name_is_still_one_after_it_is_stored_or_sent(db):
    guest = Player.without_account("")
    with translation.override(DUTCH):
        message = Message("{name} joins.", name=guest.name)
        stored, sent = json.dumps(dump_message(message)), json.dumps(dump(Person.of(guest)))
    assert message == "Guest joins."
    assert in_words(parse_message(json.loads(stored)), DUTCH) == "Logé joins."
    assert in_words(parse(json.loads(sent), Person).name, DUTCH) == "Logé"


def test_saving_a_profile_does_not_make_the_word_for_a_guest_their_name(db):
    guest = Player.without_account("")
    with translation.override(DUTCH):
        assert 'value="Logé"' in str(ProfileForm(instance=guest)["display_name"])
        ProfileForm({"display_name": "Logé", "four_colours": "on"}, instance=guest).save()
    guest.refresh_from_db()
    assert (guest.display_name, guest.four_colours) == ("", True)
