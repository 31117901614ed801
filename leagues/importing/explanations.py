"""The reader's problems and notes whose wording depends on the case."""

from games.registry import SPECS
from games.rules.messages import Message, and_list, sentences
from leagues.importing.cells import games_with_scores
from leagues.importing.dates import DateOrder
from leagues.importing.placings import FilePlacing
from leagues.importing.rows import FileRow, Worksheet, excerpt


def sheet_passed_over(sheet: Worksheet) -> Message:
    name = excerpt(sheet.name)
    if sheet.hidden:
        return Message("The sheet “{name}” is hidden, and is not read.", name=name)
    return Message(
        "The sheet “{name}” has no “date” and “game” header, and is not read.", name=name
    )


def date_out_of_order(text: str, order: DateOrder) -> Message:
    text = excerpt(text)
    if order is DateOrder.DAY_FIRST:
        return Message("“{text}” is not a date if, as elsewhere, the day comes first.", text=text)
    return Message("“{text}” is not a date if, as elsewhere, the month comes first.", text=text)


def needs_a_place(game: str) -> Message:
    cause = Message("{game} needs a place.", game=SPECS[game].rules.name)
    if not (scored := games_with_scores()):
        return cause
    only = Message.plural(
        "Only {games} can go by score.",
        "Only {games} can go by score.",
        len(scored),
        games=and_list(*scored),
    )
    return sentences(cause, only)


def only_player(placing: FilePlacing) -> Message:
    cause = Message(
        "“{name}” is the only player in this session, which needs two or more.",
        name=excerpt(placing.name),
    )
    if placing.header.is_wide:
        return cause
    if not placing.table:
        return sentences(cause, Message("No other row has this date and game, with no table."))
    why = Message(
        "No other row has this date and game and the table “{table}”.", table=excerpt(placing.table)
    )
    return sentences(cause, why)


def player_twice(name: str, placing: FilePlacing, earlier: FileRow) -> Message:
    if placing.header.is_wide:
        return Message("They are in this session twice, because two columns have that name.")
    return Message(
        "“{name}” is in this session twice (see {row}). "
        "If there were two sessions that day, number them in a “table” column.",
        name=excerpt(name),
        row=earlier.mention,
    )
