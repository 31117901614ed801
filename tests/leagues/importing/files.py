"""Spreadsheets for tests."""

from io import BytesIO

from openpyxl import Workbook

LONG = """\
date,game,table,player,place
2026-03-06,President,1,North,2
2026-03-06,President,1,Zoë,1
2026-03-06,President,1,South,3
2026-03-13,Abroasta,1,North,1
2026-03-13,Abroasta,1,South,1
"""


def workbook(*sheets, adjust=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    adjust(book)
    book.save(saved := BytesIO())
    return saved.getvalue()
