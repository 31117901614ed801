"""Turns a file's bytes into text, and names the encodings that a person can choose from."""

import codecs
from collections.abc import Iterable

from games.rules.messages import Message
from leagues.importing.rows import LARGEST_FILE, FileRow, Problem, Unreadable

ASCII, UTF_8 = "ascii", "utf-8"
# A few names are too little to tell one Latin alphabet from another: given Windows-1250 as well,
# the library reads Ibáñez as Ibáńez. So those are left to the person who knows the names.
_UNICODE = (UTF_8, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
DETECTED = (*_UNICODE, "cp1252", "cp1251", "cp932")
LABELS: dict[str, str] = {
    "cp1252": Message("Windows-1252 (Western European)"),
    "cp1250": Message("Windows-1250 (Central European)"),
    "cp1251": Message("Windows-1251 (Cyrillic)"),
    "cp1253": Message("Windows-1253 (Greek)"),
    "cp1254": Message("Windows-1254 (Turkish)"),
    "cp1255": Message("Windows-1255 (Hebrew)"),
    "cp1256": Message("Windows-1256 (Arabic)"),
    "cp1257": Message("Windows-1257 (Baltic)"),
    "cp1258": Message("Windows-1258 (Vietnamese)"),
    "cp874": Message("Windows-874 (Thai)"),
    "iso8859-2": Message("ISO-8859-2 (Central European)"),
    "mac-roman": Message("Mac Roman (Western European)"),
    "cp850": Message("DOS 850 (Western European)"),
    "cp932": Message("Shift JIS (Japanese)"),
    "gb18030": Message("GB 18030 (Simplified Chinese)"),
    "cp950": Message("Big5 (Traditional Chinese)"),
    "cp949": Message("EUC-KR (Korean)"),
    UTF_8: "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
}


class Undecodable(Unreadable):
    """The file may yet be read in another encoding."""

    def __init__(self, encoding: str, line: int) -> None:
        cause = Message(
            "This is not {encoding} text. "
            "Choose another encoding, or save the file as “CSV UTF-8” or xlsx.",
            encoding=label_of(encoding),
        )
        super().__init__(Problem(cause, FileRow(line, ())))
        self.encoding = encoding


def encoding_of(content: bytes) -> str:
    # Loading it would slow every start of the site, and few requests have a use for it.
    import chardet

    found = chardet.detect(content, include_encodings=(ASCII, *DETECTED), max_bytes=LARGEST_FILE)
    return codec_of(found["encoding"] or UTF_8)


def codec_of(encoding: str) -> str:
    """One name for each encoding. UTF-8 is the same with or without its mark, and covers ASCII."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    return UTF_8 if name == ASCII else name


def label_of(encoding: str) -> str:
    return LABELS.get(encoding, encoding)


def decode(content: bytes, encoding: str) -> str:
    if "\0" in content.decode(encoding, "replace"):
        cause = Message(
            "This is not a spreadsheet: it has NUL characters in it. Save it as CSV or xlsx."
        )
        raise Unreadable(Problem(cause))
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(encoding, "replace")
        raise Undecodable(encoding, len(f"{before}.".splitlines())) from None


def non_ascii_names(names: Iterable[str]) -> list[str]:
    """A few of the names that a wrong encoding would spoil."""
    return [name for name in names if not name.isascii()][:3]


def respell(text: str, encoding: str, other: str) -> str:
    """What the other encoding makes of the same bytes, or nothing if they are no text in it."""
    try:
        respelt = text.encode(encoding).decode(other)
    except UnicodeError:
        return ""
    return respelt if respelt.isprintable() else ""
