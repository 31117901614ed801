"""A file as it is stored while it waits at its preview."""

import json
import zlib
from typing import NamedTuple

from leagues.importing.child import run_in_child
from leagues.importing.delimited import read_delimited
from leagues.importing.encodings import Undecodable
from leagues.importing.reader import ZIP, sheets_in
from leagues.importing.rows import FileRow, Worksheet, check_size

LONGEST_SHORT_FILE = 32 * 1024
"""In bytes of text: about a thousand rows, which take a twentieth of a second to read."""


class PackedFile(NamedTuple):
    """The fields of an ``Upload``. A workbook is kept as rows, since it is slow to open."""

    content: bytes = zlib.compress(b"[]")
    original: bytes = b""
    encoding: str = ""

    @property
    def is_long(self) -> bool:
        start = zlib.decompressobj().decompress(
            self.original or self.content, LONGEST_SHORT_FILE + 1
        )
        return len(start) > LONGEST_SHORT_FILE

    def sheets(self) -> list[Worksheet]:
        if self.original:
            return [read_delimited(zlib.decompress(self.original), self.encoding)]
        return [
            Worksheet(
                list(map(FileRow._make, kept["rows"])),
                kept["name"],
                kept["hidden"],
                kept["delimited"],
            )
            for kept in json.loads(zlib.decompress(self.content))
        ]


def pack(content: bytes) -> PackedFile:
    """Refuses what is no spreadsheet. A workbook of any size may unpack into a long one."""
    check_size(len(content))
    if len(content) > LONGEST_SHORT_FILE or content.startswith(ZIP):
        return run_in_child(_pack, content)
    return _pack(content)


def _pack(content: bytes) -> PackedFile:
    try:
        sheets = sheets_in(content)
    except Undecodable as error:
        return PackedFile(original=_compress(content), encoding=error.encoding)
    if sheets and sheets[0].delimited:
        return PackedFile(original=_compress(content), encoding=sheets[0].encoding)
    return PackedFile(_compress(json.dumps([vars(sheet) for sheet in sheets]).encode()))


def _compress(content: bytes) -> bytes:
    return zlib.compress(content, level=1)
