"""Drawn with DejaVu alone, so that the fonts of the machine make no difference."""

import shutil
from io import BytesIO

import pytest
from PIL import Image, ImageChops, features

from config.status import checks
from leagues.recaps.pictures import art, fonts, runs, store
from leagues.recaps.pictures.canvas import Type
from leagues.recaps.pictures.fonts import Style, folders
from leagues.recaps.wording import isolated
from tests.leagues.evenings import MONDAY, played
from tests.leagues.recaps.mornings import recap_of, sweep

TYPE = Type(Style.BOLD, 40, art.INK, 20)


@pytest.fixture(autouse=True)
def host_fonts(tmp_path, monkeypatch):
    """The one folder of fonts that this host has."""
    dejavu = [each for each in fonts.installed() if each.name == "DejaVuSans-Bold.ttf"]
    assert dejavu, "These tests need the package fonts-dejavu-core."
    shutil.copy(dejavu[0], tmp_path)
    monkeypatch.setattr(fonts, "folders", lambda: [tmp_path])
    forget_fonts()
    yield tmp_path
    forget_fonts()


def forget_fonts():
    for kept in (fonts.installed, fonts.face_for, fonts._candidates, runs.runs_of):
        kept.cache_clear()


@pytest.fixture
def won_by(league, cast, session, visit):
    """The session's picture, once its winner has this name."""

    def won_by(name):
        cast.ann.display_name = name
        cast.ann.save()
        answer = visit(cast.cat).get(f"{recap_of(league, session)}picture.png")
        picture = Image.open(BytesIO(answer.content))
        assert (answer["Content-Type"], picture.size) == ("image/png", (1200, 630))
        return picture

    return won_by


def differ(one, other):
    return ImageChops.difference(one, other).getbbox()


def test_a_name_is_drawn_if_any_font_has_it_and_is_otherwise_a_face(won_by):
    face = won_by("山田")
    assert not differ(face, won_by("प्रिया"))
    assert all(differ(face, won_by(name)) for name in ("Жанна", "שרה", "محمد"))


def test_an_emoji_with_no_font_is_left_out_and_draws_no_box(won_by):
    assert not differ(won_by("Ann🦊"), won_by("Ann"))


def test_the_widest_name_stays_within_the_margins(won_by):
    left, _, right, _ = differ(won_by("W" * 24), won_by("i"))
    assert left >= 38
    assert right <= 1164


def test_a_host_with_only_a_broken_font_still_draws_latin_names(host_fonts, won_by):
    (host_fonts / "DejaVuSans-Bold.ttf").write_text("Not a font")
    assert differ(won_by("Zoë"), won_by("Жанна"))
    assert not differ(won_by("Zoë"), won_by("Zoe"))


def test_names_from_the_right_keep_their_own_order_and_the_sentences():
    line = f"{isolated('שרה 2')}, {isolated('محمد')} and Ann"
    seen = [(run.text.strip(), run.from_right) for run in runs.runs_of(line, Style.BOLD)]
    assert seen == [("2", False), ("שרה", True), (",", False), ("محمد", True), ("and Ann", False)]


def test_arabic_letters_are_joined():
    assert features.check("raqm"), "This test needs the package libfribidi0."
    assert TYPE.width_of("ببب") < 0.7 * sum(map(TYPE.width_of, "ببب"))


def test_a_line_breaks_between_names_and_not_within_one():
    text = "\u2068Ann\u2069 and \u2068Mary Jane Watson\u2069 win"
    room = int(TYPE.width_of("Mary Jane Watson win")) + 2
    assert TYPE.set_in(text, room, 100).lines == [
        "\u2068Ann\u2069 and",
        "\u2068Mary Jane Watson\u2069 win",
    ]


def test_a_full_table_is_drawn_by_the_worker_and_then_only_fetched(
    league, cast, four, make_player, visit, monkeypatch
):
    more = [make_player(name) for name in ("Fay", "Gus", "Hal", "Ida")]
    for each in more:
        league.club.memberships.create(player=each, joined_at=MONDAY)
    address = f"{recap_of(league, played(league, four + more))}picture.png"
    sweep()
    monkeypatch.setattr(store, "draw_recap", lambda story: pytest.fail("It was drawn again."))
    client = visit(cast.cat)
    picture = client.get(address)
    assert picture.content.startswith(b"\x89PNG")
    assert client.get(address, headers={"If-None-Match": picture["ETag"]}).status_code == 304


@pytest.fixture
def japanese_font():
    found = next((path for each in folders() for path in each.rglob("ipagp.ttf")), None)
    assert found, "These tests need the package fonts-ipafont-gothic."
    return found


def install(font, folder):
    (folder / font.name).symlink_to(font)
    forget_fonts()


def test_a_picture_is_in_the_language_of_its_address_or_in_english_for_want_of_a_font(
    league, cast, session, visit, host_fonts, japanese_font
):
    def drawn(language):
        address = f"{recap_of(league, session)}picture.png?language={language}"
        return visit(cast.cat).get(address).content

    assert drawn("de") != drawn("en-gb") == drawn("ja")
    assert "No font is installed for 日本語" in checks.picture_fonts().summary
    install(japanese_font, host_fonts)
    assert drawn("ja") != drawn("en-gb")
    assert "in every language" in checks.picture_fonts().summary


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("山田がシーズンのチャンピオン", 370, ["山田がシーズンの", "チャンピオン"]),
        ("今夜の勝者はAlexandra", 260, ["今夜の勝者は", "Alexandra"]),
        ("チャッチャッチャッ", 150, ["チャッ", "チャッ", "チャッ"]),
    ],
)
def test_japanese_wraps_between_phrases_and_never_before_a_small_letter(
    host_fonts, japanese_font, text, width, lines
):
    install(japanese_font, host_fonts)
    assert TYPE.set_in(text, width, 200).lines == lines
