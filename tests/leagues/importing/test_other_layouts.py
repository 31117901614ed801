"""Finishing orders, pairs, dated columns and headings of a group's own, by the command."""

import re
from datetime import date

import pytest
from django.core.management import CommandError

from tests.leagues.importing.files import workbook

RESULTS = [
    ("2026-03-06", "president", {"East": 1, "North": 2, "West": 3}),
    ("2026-03-13", "president", {"North": 1, "East": 2}),
]
GAME, HIGH = "--game president", "--game president --numbers high-wins"
ORDER = "3/6/2026,East,North,West\n3/13/2026,North,East"
PAIRS = "3/6/2026,North,5,East,12,West,-2\n3/13/2026,North,10.5,East,0,,"
GRID = "Player,3/6/2026,3/13/2026\nNorth,5,10\nEast,12,0\nWest,-2,"
LONG = "3/6/2026,East,1\n3/6/2026,North,2\n3/6/2026,West,3\n3/13/2026,North,1\n3/13/2026,East,2"
FOUR = "Player,3/6/2026,3/13/2026\nNorth,5,10\nEast,12,0\nWest,2,1\n"


def refusal(preview, content, flags=""):
    with pytest.raises(CommandError) as caught:
        preview(content, flags)
    return str(caught.value)


def typed(text):
    """The rows as a workbook has them, with real dates and numbers."""

    def cell(text):
        if found := re.fullmatch(r"(\d+)/(\d+)/(\d+)", text):
            return date(int(found[3]), int(found[1]), int(found[2]))
        return float(text) if re.fullmatch(r"-?[\d.]+", text) else text or None

    return [[cell(each) for each in line.split(",")] for line in text.splitlines()]


READ = {
    "an order": (ORDER, GAME),
    "an order under a title": ("Kitchen Table\n\n" + ORDER, GAME),
    "an order that names its game": (ORDER.replace("2026,", "2026,Scum,"), ""),
    "an order with headings": ("Date,Winner,2nd,Third place\n" + ORDER, GAME),
    "an order past its heading": ("Date,Finishing order\n" + ORDER, GAME),
    "an order from the last": (
        "date,Last,2nd,1st,Notes\n3/6/2026,West,North,East,close\n3/13/2026,East,,North",
        GAME,
    ),
    "pairs": (PAIRS, HIGH),
    "numbered pairs": ("date,player1,score1,player2,score2,player3,score3\n" + PAIRS, HIGH),
    "pairs under one heading": ("Date" + ",Name,Points" * 3 + "\n" + PAIRS, HIGH),
    "pairs apart, with places": (
        "Cup,date,P1,P2,P3,rank1,rank2,rank3\n"
        "A,3/6/2026,West,East,North,3,1,2\nA,3/13/2026,East,North,,2,1,",
        GAME,
    ),
    "dated columns": (GRID, HIGH),
    "dated columns with totals": (
        "Updated,3/14/2026\nRank,,3/6/2026,3/13/2026,3/20/2099,Total,Avg\n"
        "1,North,5,10,,15,7.5\n2,East,12,0,,12,6\n3,West,-2,DNP,,-2,-2\n4,South,,,,0\n"
        ",Grand total,15,10,0,25\n,Players,3,2,0",
        HIGH,
    ),
    "dated columns that name their game": (
        GRID.replace("\nNorth", "\nGame,Scum,President\nNorth"),
        "--numbers high-wins",
    ),
    "dated columns of ordinals": (
        "Name,3/6/2026,3/13/2026\nNorth,2nd,1st\nEast,1st,2nd\nWest,3rd,-",
        GAME,
    ),
    "dated columns in blocks": (
        "Name,3/6/2026\nNorth,2\nEast,1\nWest,3\nName,3/13/2026\nNorth,1\nEast,2",
        f"{GAME} --numbers places",
    ),
    "scores as high as day numbers": (
        "Name,3/6/2026,3/13/2026\nNorth,42000,41000\nEast,45000,40000\nWest,13000",
        HIGH,
    ),
    "rank": ("date,player,rank\n" + LONG, GAME),
    "players across": ("date,North,East,West\n3/6/2026,2,1,3\n3/13/2026,1,2,", GAME),
    "points under our own header": (
        "date,game,North,East,West\n3/6/2026,Scum,5,10,0\n3/13/2026,Scum,10,0,",
        "--numbers Scum=high-wins",
    ),
    "headings of their own": (
        "Datum,Spieler,Platz\n" + LONG,
        f"{GAME} --column datum=date --column Spieler=name --column PLATZ=place",
    ),
}


@pytest.mark.parametrize("layout", READ)
def test_each_layout_gives_the_same_sessions_as_text_and_as_a_workbook(preview, layout):
    text, flags = READ[layout]
    assert preview(text, flags) == RESULTS
    assert preview(text.replace(",", ";").replace(".5", ",5"), flags) == RESULTS
    assert preview(workbook(typed(text)), flags) == RESULTS


@pytest.mark.parametrize("text", [ORDER, PAIRS, GRID])
def test_the_game_is_never_guessed(preview, text):
    assert "Name it with --game president|abroasta" in refusal(preview, text)


@pytest.mark.parametrize("game", ["president", "abroasta"])
@pytest.mark.parametrize(
    "text",
    [
        PAIRS,
        "date,player1,score1,player2,score2,player3,score3\n" + PAIRS,
        GRID,
        "Player,3/13/2026\nNorth,1\nEast,2\nWest,3",
        "date,player,points\n" + LONG,
        "date,North,East\n3/13/2026,10,20",
    ],
)
def test_nor_is_what_the_numbers_are(preview, text, game):
    assert f"--numbers {game}=places|low-wins|high-wins" in refusal(preview, text, f"--game {game}")


def test_each_game_has_its_own_numbers(preview):
    text = "date,game,player1,score1,player2,score2\n"
    text += "2026-03-06,Abroasta,North,30,East,4\n2026-03-06,Scum,North,30,East,4"
    low, high = preview(text, "--numbers president=high-wins")
    assert (low[2], high[2]) == ({"East": 1, "North": 2}, {"North": 1, "East": 2})


UNSURE = {
    "date,player1,player2,player3\n" + ORDER: "--column=player1=finisher",
    "Dato,Spiller,Poeng\n" + LONG: "--column=spiller=name",
    "date,game,who,result\n" + LONG.replace("2026,", "2026,Scum,"): "--column=who=name",
    "3/6/2026,Pub,East,West\n3/13/2026,Home,West,East\n3/20/2026,Pub,East,West": "column 2=ignored",
    "date,North,East,Total\n3/13/2026,10,20,30": "--column=total=ignored",
    "Name,3/13/2026,Handicap\nNorth,1,5\nEast,2,0": "--column=handicap=ignored",
    "date,President,Citizen,Scum\n3/13/2026,North,East,West": "--column=citizen=finisher",
    "Date,Game,North,East\n3/13/2026,1,1,2\n3/13/2026,2,2,1": "--column=game=table",
}


@pytest.mark.parametrize("text", UNSURE)
def test_a_doubtful_column_is_asked_about_with_a_guess_that_can_be_pasted(preview, text):
    [guess] = re.findall("Our best guess is: (.*)", refusal(preview, text, HIGH))
    assert UNSURE[text] in guess
    assert preview(text, f"{HIGH} {guess}")


WRONG = {
    "Row 2: “East” is in this session twice": (ORDER + ",East", GAME),
    "Row 3: “East/West” is more than one player": (ORDER + "\n3/20/2026,East/West,North", GAME),
    "Row 1: “soon” is not a date": ("soon,North,East\n" + ORDER, GAME),
    "Row 1: For “West”: The score is missing": (PAIRS.replace("-2", ""), HIGH),
    "Row 2: The player’s name is missing": (PAIRS + "7", HIGH),
    "Row 1: In the column “6 Mar”: “6 Mar” is not": (GRID.replace("3/6/2026", "6 Mar"), HIGH),
    "Row 1: 13 March 2126 is still to come": (GRID.replace("13/2026", "13/2126"), HIGH),
    "Row 4: In the column “3/6/2026”: “-2” is not a place": (GRID, f"{GAME} --numbers places"),
    "“North” has two rows (see row 2)": (GRID + "\nnorth,1,1", HIGH),
    "Row 5: This row seems to be worked out": (FOUR + "All of us,19,11", HIGH),
    "Row 6: This row seems to be worked out": (FOUR + "Total,19,11\nMax,12,10", HIGH),
    "same players on the same dates": (workbook(typed(GRID), typed(GRID)), HIGH),
    "no result with a date": ("Name,Week 1,Week 2\nNorth,1,2\nEast,2,1", HIGH),
    "One column must be the date": (ORDER, f"{GAME} --column 'column 1=ignored'"),
    "no column called “colour”. It has “Player”": (GRID, "--column colour=name"),
    "The roles are date, game": (GRID, "--column Player=who"),
    "Poker is an unknown game": (GRID, "--game Poker"),
    "big is not one of places": (GRID, "--numbers big"),
}


@pytest.mark.parametrize("message", WRONG)
def test_what_is_wrong_is_refused_with_its_cause(preview, message):
    assert message in refusal(preview, *WRONG[message])


def test_players_may_have_names_that_a_summary_could_have(preview):
    [first, _] = preview(FOUR + "Max,20,3\nDay,0,2\nBest,1,2", HIGH)
    assert list(first[2]) == ["Max", "East", "North", "West", "Best", "Day"]


def test_an_equals_sign_is_a_tie(preview):
    [(_, _, places)] = preview("2026-03-06,North,East = West,South", GAME)
    assert places == {"North": 1, "East": 2, "West": 2, "South": 4}


def test_a_late_extra_player_is_not_lost(preview):
    text = "3/13/2026,East,North\n3/13/2026,North,East\n" * 150 + "3/20/2026,East,North,West"
    assert preview(text, GAME)[-1][2] == RESULTS[0][2]


def test_the_first_row_can_be_said_to_be_a_result(preview):
    text = "someday,South,Gus\n" + ORDER
    assert "Row 1: “someday” is not a date" in refusal(preview, text, f"{GAME} --first-row result")


def test_a_sheet_can_name_its_game_and_a_summary_sheet_is_passed_over(preview):
    def name(book):
        book.worksheets[0].title, book.worksheets[1].title = "President", "Abroasta"

    sessions = preview(workbook(typed(ORDER), typed(ORDER), typed(GRID), adjust=name))
    assert [game for _, game, _ in sessions] == ["president", "abroasta"] * 2
    assert "is not laid out as the first" in preview.notes.getvalue()


def test_beside_a_sheet_with_our_header_no_other_is_read(preview):
    ours = typed("date,game,North,East\n3/13/2026,Scum,1,2")
    assert preview(workbook(typed(GRID), ours)) == RESULTS[1:]


def test_a_rank_does_not_overrule_a_score(preview):
    rows = "2026-03-06,Abroasta,North,30,1\n2026-03-06,Abroasta,East,4,2"
    text = "date,game,player,score,rank\n" + rows
    assert preview(text)[0][2] == {"East": 1, "North": 2}
    assert "ranks and scores disagree" in preview.notes.getvalue()
    assert preview(text, "--column rank=place")[0][2] == {"North": 1, "East": 2}


def test_players_under_our_header_stay_players_whatever_they_are_called(preview):
    [(_, _, places)] = preview("date,game,P1,Player 2,Rank,Points,1st\n2026-03-06,Scum,1,2,3,4,5")
    assert list(places) == ["P1", "Player 2", "Rank", "Points", "1st"]
    assert preview("date,game,Rank,Points,P1,P2\n2026-03-06,Scum,1,2,,")[0][2] == {
        "Rank": 1,
        "Points": 2,
    }


def test_a_flag_that_does_nothing_is_pointed_out(preview):
    preview(ORDER.replace("2026,", "2026,Abroasta,"), HIGH)
    assert "--game is not used" in preview.notes.getvalue()
    assert "--numbers is not used" in preview.notes.getvalue()
