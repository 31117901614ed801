from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from leagues.importing.columns import ColumnsUnsure
from leagues.importing.reader import read_results
from tests.forms import words_of
from tests.leagues.importing.files import workbook
from tests.leagues.importing.organiser import members, orders
from tests.leagues.pages import markup_of

WEEKS = "Week,date,game,Ann,Bob,Cat,Dan\n1,2025-03-13,President,2,1,4,3\n"
CZECH = "date,game,player,place\n2025-03-13,Scum,Dvořák,1\n2025-03-13,Scum,Ann,2\n"


def with_column(heading, *values, places=("2,1,3", "1,3,2", "3,2,1")):
    rows = (
        f"{value},2025-03-13,Scum,{places[n % len(places)]}\n" for n, value in enumerate(values)
    )
    return f"{heading},date,game,A,B,C\n{''.join(rows)}".encode()


def test_a_counter_is_asked_about_once(bob, league):
    page = bob.upload(WEEKS)
    assert "Is this column a player?" in page.text
    bob.confirm(bob.press(page, "Read it again", **{"column:week": "ignored"}))
    page = bob.upload(WEEKS + "2,2025-03-20,President,1,2,3,4")
    assert "The column “Week” is not read as a player." in page.text
    bob.confirm(page)
    assert orders(league) == ["Bob Ann Dan Cat", "Ann Bob Cat Dan"]
    assert "Week" not in members(league)


def test_a_counters_heading_may_have_an_underscore_as_any_other_may(bob):
    assert "Is this column a player?" in bob.upload(WEEKS.replace("Week", "week_no")).text


def test_any_column_can_be_marked_in_the_preview_and_unmarked(bob, league):
    page = bob.upload(WEEKS.replace("Week", "Pot"))
    page = bob.press(page, "Update the preview", **{"column:dan": "ignored"})
    bob.confirm(page, **{"column:pot": "ignored", "column:dan": "player"})
    assert orders(league) == ["Bob Ann Dan Cat"]


def test_a_column_that_stops_the_reading_can_be_marked_too(bob, league):
    page = bob.upload(WEEKS.replace("Week", "Pot").replace("\n1,", "\n€5,"))
    assert "needs mending" in page.text
    row = ["€5", "2025-03-13", "President", "2", "1", "4", "3"]
    bob.confirm(bob.press(page, "Read it again", **{"column:pot": "ignored", "row::2": row}))
    assert orders(league) == ["Bob Ann Dan Cat"]


def test_the_command_is_told_what_a_column_is(run_import, league):
    with pytest.raises(CommandError, match="--not-a-player Week or --player Week"):
        run_import(WEEKS)
    with pytest.raises(CommandError, match="no column of places called “dna”"):
        run_import(WEEKS, "--player", "Week", "--not-a-player", "Dna")
    assert "New member: Week" in run_import(WEEKS, "--player", "week")
    run_import(WEEKS, "--not-a-player", "WEEK", "--replace")
    assert (orders(league), len(members(league))) == (["Bob Ann Dan Cat"], 4)


@pytest.mark.parametrize(
    "content",
    [
        with_column("Game no.", 1),
        with_column("#", 1, 2),
        with_column("Kierros", 1, 2, 3),
        with_column("Kierros", 7, 7, 6, 5),
        with_column("", 0, 1, 2, 3),
        with_column("Pot", 20, 15),
        with_column("Pizzas", 2, 2, 1, places=("2,1,3", "1,3,2", "1,2,3")),
        with_column("Snacks", "crisps", "", "olives"),
        workbook([["date", "game", "A", "B"], ["2025-03-13", "Scum", 1, 2, "at home"]]),
    ],
    ids=["heading", "sign", "up", "down", "unnamed", "too high", "ties", "words", "margin"],
)
def test_what_looks_like_a_counter_or_a_note_is_asked_about(content):
    with pytest.raises(ColumnsUnsure) as question:
        read_results(content)
    assert len(question.value.columns) == 1


@pytest.mark.parametrize(
    "content",
    [
        with_column("Gus", 1, 2, 3, 4, places=("2,3,4", "1,3,4", "1,2,4", "1,2,3")),
        with_column("Gus", 4, 4, 4),
        with_column("Gus", 1, 2, 3, places=("1,3,4", "2,1,4", "1,2,4")),
        with_column("Gus", 40, 30, places=("10,20,30", "10,20,40")),
        with_column("Weekes", 9),
        with_column("Gus", 2, 3, 4, places=("1,3,4", "1,2,4", "1,,3")),
        with_column("Gus", 2, 1, 2, places=("2,1,3", "1,3,2", "2,3,1")),
    ],
    ids=["slipping", "always last", "ties", "only the order counts", "a name", "a gap", "a pair"],
)
def test_a_player_is_not(content):
    assert len(read_results(content).names) == 4


def test_the_preview_names_the_encoding_and_offers_others(bob, league):
    page = bob.upload(CZECH.encode("cp1250"))
    assert "read as Windows-1252 (Western European). Check the spelling: Dv" in words_of(page)
    assert "Dvořák · Windows-1250" in words_of(page)
    page = bob.confirm(page, encoding="cp1250")
    assert "Check the names in this encoding" in page.text
    bob.confirm(page)
    assert orders(league) == ["Dvořák Ann"]
    assert "Encoding" not in words_of(bob.upload(CZECH))


def test_the_next_file_starts_in_the_encoding_that_was_confirmed(bob, league):
    bob.confirm(bob.press(bob.upload(CZECH.encode("cp1250")), "Read it again", encoding="cp1250"))
    longer = CZECH + "2025-03-20,Scum,Ann,1\n2025-03-20,Scum,Dvořák,2\n"
    page = bob.upload(longer.encode("cp1250"))
    assert "read as Windows-1250" in words_of(page)
    bob.confirm(page)
    assert orders(league) == ["Dvořák Ann", "Ann Dvořák"]
    assert "read as UTF-16" in bob.upload(longer.encode("utf-16")).text


def test_an_encoding_that_nobody_chose_is_not_held_to(bob):
    bob.confirm(bob.upload(CZECH.replace("Dvořák", "René").encode("cp1252")))
    page = bob.upload(CZECH.replace("Dvořák", "Владимир").encode("cp1251"))
    assert "read as Windows-1251" in page.text


@pytest.mark.parametrize("game", ["President", "Abroasta", "Scum"])
def test_a_file_of_plain_letters_raises_no_doubt_about_its_encoding(bob, game):
    for rows in (1, 2, 5):
        page = bob.upload("date,game,Ann,Bob,Cat,Dan\n" + f"2025-03-13,{game},1,2,4,3\n" * rows)
        assert "Who is who?" in page.text
        assert "The file is read as" not in page.text


def test_a_mended_row_follows_the_encoding(bob, league):
    page = bob.upload(CZECH.replace("k,1", "k,won").encode("cp1250"))
    page = bob.press(page, "Read it again", **{"row::2": ["2025-03-13", "Scum", "Dvoøák", "1"]})
    bob.confirm(bob.press(page, "Read it again", encoding="cp1250"))
    assert orders(league) == ["Dvořák Ann"]


def test_a_file_that_is_no_text_in_one_encoding_can_be_given_another(bob, league):
    page = bob.upload(CZECH.replace("Dvořák", "Šťastný").encode("cp1250"))
    page = bob.press(page, "Read it again", encoding="utf-8")
    assert "Row 2: This is not UTF-8 text" in page.text
    bob.confirm(bob.press(page, "Read it again", encoding="cp1250"))
    assert orders(league) == ["Šťastný Ann"]


def test_a_wrong_choice_of_encoding_can_be_put_right(bob, league):
    page = bob.press(bob.upload(CZECH.encode("utf-16-le")), "Read it again", encoding="utf-8")
    assert '<option value="utf-16-le">' in markup_of(page)


def test_the_command_names_the_encoding_and_takes_another(tmp_path):
    def preview(*flags):
        call_command("import_results", path, "--preview", *flags, stdout=out, stderr=notes)

    path, out, notes = tmp_path / "results.csv", StringIO(), StringIO()
    path.write_bytes(CZECH.encode("cp1250"))
    preview()
    assert "Windows-1252 (Western European), which gives “Dvoøák”" in notes.getvalue()
    assert "--encoding" in notes.getvalue()
    preview("--encoding", "windows-1250")
    assert r"Dvo\u0159\u00e1k" in out.getvalue()
    for wrong in ("klingon", "base64"):
        with pytest.raises(CommandError, match="is not an encoding"):
            preview("--encoding", wrong)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_few_letters_are_enough_however_many_digits_follow(encoding):
    for name in ("Søren", "Ibáñez", "João", "Hélène", "Þór", "O’Neil", "ÉÈ"):
        for rows, end in ((1, ""), (1, "\x1a"), (30, "")):
            text = f"date,game,{name},Ann\n" + "2025-03-13,Scum,1,2\n" * rows + end
            assert read_results(text.encode(encoding)).names == [name, "Ann"]
