"""Spreadsheets as French, German, Spanish and Japanese groups keep them."""

# ruff: noqa: RUF001

import pytest
from django.conf import settings
from django.core.management import CommandError
from django.utils import translation

from games.registry import SPECS
from games.rules.president.titles import FAMILY_FRIENDLY_LAST, Title
from games.words import in_words
from leagues.importing.dates import readings_of
from leagues.importing.reader import read_results
from leagues.importing.rows import Unreadable
from tests.leagues.importing.files import workbook
from tests.leagues.importing.organiser import orders

GAME, HIGH = "--game president", "--game president --numbers high-wins"
SAVED_BY_EXCEL = {
    "French": (
        "cp1252",
        "Résultats du mardi;;;;\nDate;Jeu;Joueur;Classement;Remarques\n"
        "mardi 3 mars 2026;Président;Zoé;1re;\nmardi 3 mars 2026;Trou du cul;André;2ème;fatigué\n"
        "mardi 3 mars 2026;Trouduc;Inès;absente;",
        ["Zoé", "André"],
    ),
    "German": (
        "cp1252",
        "Datum;Spiel;Tisch;Spieler;Platz;Punkte\n3. März 2026;Präsident;1;Jörg;2.;0,5\n"
        "3. März 2026;Arschloch;1;Käthe;1.;7,5",
        ["Käthe", "Jörg"],
    ),
    "Spanish": (
        "cp1252",
        "Fecha;Juego;Mesa;Jugador;Posición\n3 de marzo de 2026;Culo;1;Íñigo;2.º\n"
        "3 de marzo de 2026;Presidente;1;Begoña;1ª",
        ["Begoña", "Íñigo"],
    ),
    "Japanese": (
        "cp932",
        "日付,ゲーム,卓,名前,順位\n2026/3/3(火),大富豪,1,髙橋,２位\n"
        "2026年3月3日,大貧民,1,さくら,1位\n2026/3/3(火),大富豪,1,ケン,欠席",
        ["さくら", "髙橋"],
    ),
}


@pytest.mark.parametrize("saved", SAVED_BY_EXCEL)
@pytest.mark.parametrize("language", ["en-gb", "de", "ja"])
def test_a_file_is_read_alike_whatever_the_site_is_read_in(saved, language):
    encoding, text, names = SAVED_BY_EXCEL[saved]
    files = [text.replace("\n", "\r\n").encode(each) for each in (encoding, "utf-8-sig")]
    files.append(workbook([line.replace(",", ";").split(";") for line in text.splitlines()]))
    for content in files[: 2 if saved == "German" else 3]:
        with translation.override(language):
            [session] = read_results(content).sessions
        assert (str(session.date), session.game) == ("2026-03-03", "president")
        assert list(session.places) == names


def test_a_japanese_file_is_imported_on_the_site_with_no_question(bob, league):
    encoding, text, _ = SAVED_BY_EXCEL["Japanese"]
    bob.confirm(bob.upload(text.replace("2026", "2025").encode(encoding)))
    assert orders(league) == ["さくら 髙橋"]


D = "2026-03-03"
EAST_NORTH_WEST = {
    "no accents": (
        f"FECHA,JUEGO,NOMBRE,POSICION\n{D},culo,E,1ro\n{D},culo,N,2do\n{D},culo,W,3er",
        "",
    ),
    "half-width kana": (f"日付,ｹﾞｰﾑ,N,E,W\n{D},Daifugō,２,１,３", ""),
    "full-width English": (f"ｄａｔｅ,ｇａｍｅ,N,E,W\n{D},ＰＲＥＳＩＤＥＮＴ,2,1,3", ""),
    "two languages": (f"date,game,Spieler,Platz\n{D},Scum,E,1\n{D},Scum,N,2\n{D},Scum,W,3", ""),
    "those who missed it": (f"Datum,N,E,W,S,X,Y,Z\n{D},2,1,3,fehlt,abs.,no jugó,休み", GAME),
    "French titles above": (f"Date,Trou du cul,Président,Vice-président\n{D},W,E,N", GAME),
    "German titles above": (f"Datum,Arschloch,Präsident,Vize\n{D},W,E,N", GAME),
    "Spanish titles above": (f"Fecha,Culo,Presidente,Vicepresidente\n{D},W,E,N", GAME),
    "Japanese titles above": (f"日付,大貧民,平民,大富豪\n{D},W,N,E", GAME),
    "French places above": (f"Date,3ème,1er,2e\n{D},W,E,N", GAME),
    "German places above": (f"Datum,Platz 3,1. Platz,Zweiter\n{D},W,E,N", GAME),
    "Spanish places above": (f"Fecha,Último,Primer puesto,2º\n{D},W,E,N", GAME),
    "Japanese places above": (f"日付,３位,第1位,二位\n{D},W,E,N", GAME),
    "titles under names": (f"日付,E,N,W\n{D},大富豪,富豪,大貧民", GAME),
    "titles beside a game": (f"date,game,E,N,W\n{D},President,President,2,Scum", ""),
    "titles with no game heading": (f"Date,,E,N,W\n{D},Président,Président,Neutre,Trouduc", ""),
    "titles as places": (f"Date,Nom,Place\n{D},E,Président\n{D},N,Neutre\n{D},W,Trouduc", GAME),
    "a column of titles": (f"Datum,Name,Titel\n{D},E,Präsident\n{D},N,Vize\n{D},W,Arsch", GAME),
    "titles down a date": (f"Jugador,{D}\nE,Presidente\nN,Neutro\nW,Culo", GAME),
    "pairs": (
        f"Datum;Spieler 1;Punkte 1;Spieler 2;Punkte 2;Spieler 3;Punkte 3\n{D};N;2,25;E;2,5;W;-1",
        HIGH,
    ),
    "Japanese pairs": (
        f"日付,名前１,得点１,名前２,得点２,名前３,得点３\n{D},N,3点,E,12点,W,▲5",
        HIGH,
    ),
    "a grid": (f"名前,{D},合計,平均\nN,5,5,5\nE,9,9,9\nW,1,1,1\n平均,5,5,5\n合計,15,15,15", HIGH),
    "a grid with its games": (f"Joueur,{D},Moyenne\nJeu,Président,\nN,2e,2\nE,1er,1\nW,3e,3", ""),
}


@pytest.mark.parametrize(("text", "flags"), EAST_NORTH_WEST.values(), ids=EAST_NORTH_WEST)
def test_each_layout_is_known_by_their_words(preview, text, flags):
    assert preview(text, flags) == [(D, "president", {"E": 1, "N": 2, "W": 3})]


@pytest.mark.parametrize(
    "text",
    [
        f"日付,大富豪,平民,平民,大貧民\n{D},E,N,S,W",
        f"Fecha,E,N,S,W\n{D},Presidente,Neutro,Neutro,Culo",
    ],
)
def test_those_with_the_middle_title_tie(preview, text):
    assert preview(text, GAME)[0][2] == {"E": 1, "N": 2, "S": 2, "W": 4}


def test_a_middle_title_among_numbers_is_not_guessed_at():
    with pytest.raises(Unreadable, match="Row 2: This session mixes titles with numbers"):
        read_results(f"date,game,E,N,W\n{D},Scum,President,Normal,3".encode())


def test_points_under_names_are_not_taken_for_places(preview):
    with pytest.raises(CommandError, match="could be places or scores"):
        preview(f"Datum;Spiel;E;N\n{D};Arschloch;10;5")


@pytest.mark.parametrize("name", ["Mesa", "Tag", "Rang", "Suma", "Sieger", "Segundo", "Nom", "計"])
def test_a_player_may_be_called_what_another_language_calls_a_column(preview, name):
    assert preview(f"date,game,{name},N\n{D},Scum,1,2")[0][2] == {name: 1, "N": 2}
    assert preview(f"Player,{D}\n{name},9\nN,2", HIGH)[0][2] == {name: 1, "N": 2}


def test_an_english_header_has_no_foreign_headings(preview):
    assert preview(f"date,game,N,Mesa,Dia\n{D},Scum,1,2,3")[0][2] == {"N": 1, "Mesa": 2, "Dia": 3}
    rows = f"date,game,player,place,Tisch,Notiz\n{D},Scum,N,1,1,\n{D},Scum,E,2,2,"
    assert [places for _, _, places in preview(rows)] == [{"N": 1, "E": 2}]


def test_a_nickname_is_no_title(preview):
    [(_, _, places)] = preview(f"date,1st,2nd,3rd\n{D},E,N,Culo", GAME)
    assert places == {"E": 1, "N": 2, "Culo": 3}


@pytest.mark.parametrize(
    "text",
    [
        *("2026年3月3日(火)", "２０２６年３月３日（火）", "2026年3月3日 火曜日", "26年3月3日"),
        *("2026/3/3(火) 19:30", "2026年3月3日19時30分", "令和8年3月3日", "R8.3.3"),
        *("3 de marzo de 2026", "martes, 3 de marzo de 2026", "mar, 3 mar 2026", "03-mar-26"),
        *("mar. 3 mars 2026", "03-mars-26", "03/03/2026 à 20h", "3 mars 2026 à 20h30"),
        *("Dienstag, 3. März 2026", "Di., 03.03.2026", "03. Mrz 26", "3.3.2026, 20 Uhr"),
    ],
)
def test_their_dates_are_read(text):
    assert set(map(str, readings_of(text).values())) == {D}


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("1er août 2025", "2025-08-01"),
        ("1º de abril de 2025", "2025-04-01"),
        ("mar. 4 févr. 2025", "2025-02-04"),
        ("Mar 4 2025", "2025-03-04"),
        ("令和元年5月4日", "2019-05-04"),
        ("25年2月4日", "2025-02-04"),
    ],
)
def test_the_day_is_told_from_the_month(text, day):
    assert set(map(str, readings_of(text).values())) == {day}


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES])
@pytest.mark.parametrize("last", [Title.ASSHOLE.label, FAMILY_FRIENDLY_LAST])
def test_the_sites_own_words_for_the_game_and_its_titles_are_read(language, last):
    titles = (Title.PRESIDENT.label, Title.VICE_PRESIDENT.label, Title.NORMAL.label, last)
    with translation.override(language):
        row = ",".join([D, str(SPECS["president"].name), *map(in_words, titles)])
    [session] = read_results(f"date,game,E,N,S,W\n{row}".encode()).sessions
    assert session.places == {"E": 1, "N": 2, "S": 3, "W": 4}
