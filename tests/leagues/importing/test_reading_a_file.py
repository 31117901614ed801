from datetime import date, datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.importing.dates import DateOrder, DateOrderUnknown
from leagues.importing.reader import read_results
from leagues.importing.rows import Unreadable
from tests.leagues.importing.files import LONG, workbook

SESSIONS = [
    (date(2026, 3, 6), "president", {"Zoë": 1, "North": 2, "South": 3}),
    (date(2026, 3, 13), "abroasta", {"North": 1, "South": 1}),
]
WIDE = "date,game,North,Zoë,South\n2026-03-06,President,2,1,3\n2026-03-13,Abroasta,1,,1\n"
CELLS = [line.split(",") for line in LONG.splitlines()]


def read(content, order=None):
    content = content.encode() if isinstance(content, str) else content
    return [session[:3] for session in read_results(content, order).sessions]


def refusal(content):
    with pytest.raises(Unreadable) as caught:
        read(content)
    return str(caught.value)


def dated(*days):
    return "date,game,A,B\n" + "".join(f'"{day}",Scum,1,2\n' for day in days)


@pytest.mark.parametrize("text", [LONG, WIDE], ids=["long", "wide"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_every_encoding_delimiter_and_line_end_reads_alike(text, encoding):
    for delimiter in ",;\t":
        for end in ("\n", "\r\n", "\r"):
            saved = text.replace(",", delimiter).replace("\n", end).encode(encoding)
            assert read(saved) == SESSIONS


UNTIDY = {
    "title": "Kitchen Table; results, 2026\n\n" + LONG,
    "empty rows and columns": LONG.replace("\n", ",,\n,,,,,,\n\n"),
    "header": LONG.replace("date,game,table,player", " DATE , Game,Table,  Player"),
    "column order": "\n".join(",".join(reversed(row)) for row in CELLS),
    "extra column": "\n".join(",".join([*row, '"two\nlines"']) for row in CELLS),
    "remarks": WIDE.replace("South\n", "South,Remarks\n").replace(",3\n", ",3,close\n"),
    "ordinals": LONG.replace(",1\n", ",1st\n").replace(",2\n", ",2.\n").replace(",3\n", ",9\n"),
    "decimal commas": LONG.replace(",", ";").replace(";1\n", ";1,0\n").replace("1;Z", "1,00;Z"),
    "spellings": LONG.replace("a,1,North", "a,1, NORTH ").replace("Zoë", "Zoe\u0308"),
    "other names of the game": LONG.replace("President", "asshole", 1).replace("President", "Scum"),
    "later header": WIDE.replace("2026-03-13", "date,game,South,X,North\n2026-03-13"),
    "typed cells": workbook(
        [["Results"], [], CELLS[0]]
        + [[datetime.fromisoformat(d), g, 1.0, who, int(n)] for d, g, _, who, n in CELLS[1:]]
    ),
    "a sheet for each night": workbook([["About"]], CELLS[:4], [CELLS[0], *CELLS[4:]]),
    "merged dates": workbook(CELLS, adjust=lambda book: book.active.merge_cells("A2:A4")),
}


@pytest.mark.parametrize("how", UNTIDY)
def test_an_untidy_file_reads_as_a_clean_one(how):
    assert read(UNTIDY[how]) == SESSIONS


def test_the_lowest_score_wins():
    rows = ["date;game;player;score", "A;12,5", "Бина;1.012,5", "饯;9", "'=1+1;12,50"]
    [(_, _, places)] = read("\n2026-03-06;Abroasta;".join(rows))
    assert places == {"饯": 1, "A": 2, "=1+1": 2, "Бина": 4}


def test_a_sheet_that_is_passed_over_is_named():
    [note] = read_results(workbook([["About"]], CELLS)).notes
    assert "“Sheet” has no “date” and “game” header" in note


def test_dates_in_any_common_spelling():
    spellings = [
        *("2026/3/6", "20260306", "2026-03-06T23:30:00-08:00", "2026年3月6日", "46087"),
        *("6 March 2026", "Friday, March 6th, 2026", "06-Mar-26", "6. März 2026"),
    ]
    assert [day for day, *_ in read(dated(*spellings))] == [date(2026, 3, 6)] * len(spellings)


def test_one_row_settles_whether_the_day_or_the_month_comes_first():
    assert read(dated("06/03/2026", "13/07/2026"))[0][0] == date(2026, 3, 6)
    assert read(dated("06/03/26 7:30 PM", "07/13/26"))[0][0] == date(2026, 6, 3)
    assert "Row 3: “07/13/2026” is not a date if" in refusal(dated("13/07/2026", "07/13/2026"))


@pytest.mark.parametrize("day", ["06.03.2026", "25-03-06"])
def test_a_date_that_nothing_settles_is_asked_about(day):
    with pytest.raises(DateOrderUnknown, match=f"Row 3: The date “{day}” could be"):
        read(dated("2026-01-20", day))


def test_the_order_can_be_given():
    assert read(dated("06/03/2026"), DateOrder.MONTH_FIRST)[0][0] == date(2026, 6, 3)


WRONG = {
    "Row 4: “North” is in this session twice (see row 2)": LONG.replace("South", "north", 1),
    "Row 2: “Poker” is an unknown game": LONG.replace("President", "Poker", 1),
    "Row 7: “East” is the only player": LONG + "2026-03-20,President,1,East,1",
    "Row 3: “North” is the only player": WIDE.replace("1,,1", "1,,"),
    "Row 2: In the column “North”: They are in this session twice": WIDE.replace("Zoë", "NORTH"),
    "Row 3: The place is missing": LONG.replace("Zoë,1", "Zoë,"),
    "Row 2: In the column “Zoë”: “0” is not a place": WIDE.replace("2,1,3", "2,0,3"),
    "Row 2: “1” is in column 4, which has no name": WIDE.replace("Zoë", ""),
    "Row 3: It has more cells than the header": LONG.replace("Zoë,1", "Zoë,1,5"),
    "Row 3: A quotation mark is never closed": LONG.replace("Zoë,1", 'Zoë,"1'),
    "Row 7: “Total” is not a date": LONG + "Total,,,,8",
    "Row 2: “2026-02-30” is not a date": dated("2026-02-30"),
    "Row 2: “6 March” is not a date": dated("6 March"),
    "Row 1: This result stands above the header": "2026-03-20,Scum,1,2,3\n" + WIDE,
    "Row 1: The header has two columns called “place”": LONG.replace("table", "place"),
    "Row 1: There is no header": LONG.replace("game", "what"),
    "Row 2: President needs a place": LONG.replace("place", "score"),
    "Row 5: The score “1.250” could": LONG.replace("place", "score").replace("h,1\n", "h,1.250\n"),
    "Row 3: The name “????” is garbled": LONG.replace("Zoë", "????"),
    "Row 3: This is not UTF-8 text": b"\xef\xbb\xbf" + LONG.encode("cp1252"),
    "Row 3: 13 March 2162 is still to come": WIDE.replace("2026-03-13", "2162-03-13"),
    "This is not a spreadsheet": b"%PDF-1.7\n" + bytes(range(256)),
    "Row 2: In the column “B”: “#UNCALCULATED": workbook(
        [["date", "game", "A", "C", "B"], ["2026-03-06", "Scum", 1, 3, "=1+1"]]
    ),
    "no results below it": "date,game,A,B\n",
    "The file is empty": b"",
    "it is damaged": workbook(CELLS)[:-100],
    "old xls workbook": b"\xd0\xcf\x11\xe0\xa1\xb1",
}


@pytest.mark.parametrize("message", WRONG)
def test_what_is_wrong_is_refused_with_the_row_and_the_cause(message):
    assert message in refusal(WRONG[message])


def merge_down(book):
    book.active.merged_cells.add("A1:A4001")


def packed(name, content):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


def test_files_past_the_limits_are_refused_before_they_are_understood():
    assert "larger than 10 MB" in refusal(b"x" * (10 * 2**20 + 1))
    assert "100 MB once unpacked" in refusal(packed("xl/styles.xml", bytes(100 * 2**20 + 1)))
    assert "more than 200,000 rows" in refusal("date,game,A,B\n" + "x\n" * 200_001)
    repeated = workbook([["x" * 30_000, 1]] + [[None, 1]] * 4000, adjust=merge_down)
    assert "too large" in refusal(repeated)
    rows = b"<row><c><v>1</v></c></row>" * 200_002
    assert "more than 200,000 rows" in refusal(packed("xl/worksheets/sheet1.xml", rows))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, len(LONG)), st.binary(max_size=6) | st.text(max_size=6).map(str.encode))
def test_damage_is_refused_or_leaves_every_row_read(position, damage):
    saved = LONG.encode()
    try:
        sessions = read(saved[:position] + damage + saved[position:])
    except Unreadable:
        return
    assert sum(len(places) for *_, places in sessions) == 5
