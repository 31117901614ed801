"""What the reader asks about a file's columns, its game and its numbers."""

from collections.abc import Mapping, Sequence

from games.registry import SPECS
from games.rules.messages import Message
from leagues.importing.cells import plain_heading
from leagues.importing.header import LABELS, Header, HeaderColumn, Layout
from leagues.importing.headings import is_header
from leagues.importing.rows import FileRow, Problem, Unreadable, excerpt
from leagues.importing.told import ColumnRole


class LayoutUnsure(Unreadable):
    """The reader must be told the ``ColumnRole`` of these columns, or of others if it has none."""

    def __init__(self, problem: Problem, columns: Sequence[HeaderColumn] = ()) -> None:
        super().__init__(problem)
        self.columns = columns


class GameUnknown(Unreadable):
    def __init__(self) -> None:
        super().__init__(Problem(Message("The file does not say which game was played.")))


class NumbersUnknown(Unreadable):
    """The reader must be told the ``Numbers`` of this game. ``figures`` are those of a session."""

    def __init__(self, game: str, row: FileRow, figures: Mapping[str, str]) -> None:
        cause = Message(
            "{game} needs a place for each player, and these numbers could be places or scores.",
            game=SPECS[game].rules.name,
        )
        super().__init__(Problem(cause, row))
        self.game, self.figures = game, figures


def check_header(header: Header, row: FileRow) -> None:
    """``row`` is the header's own, or else the first result."""
    _check_twins(header)
    if unsure := [each for each in header.columns if not each.sure]:
        cause = (
            Message("The header does not settle what each column is.")
            if is_header(header.row)
            else Message("There is no header that settles what each column is.")
        )
        raise LayoutUnsure(Problem(cause, row), list({each.key: each for each in unsure}.values()))
    if fault := _fault_in_labels(header) or _fault_in_results(header):
        raise LayoutUnsure(Problem(fault, row))


def _check_twins(header: Header) -> None:
    """An answer goes by the heading, so it cannot tell these apart."""
    figures = (ColumnRole.PLACE, ColumnRole.SCORE) if header.layout is Layout.LONG else ()
    for role in (*LABELS, *figures):
        columns = [header.columns[each] for each in header.having(role)]
        if len({each.key for each in columns}) < len(columns):
            heading = excerpt(plain_heading(columns[0].key))
            cause = Message("The header has two columns called “{heading}”.", heading=heading)
            raise Unreadable(Problem(cause, header.row))


def _fault_in_labels(header: Header) -> Message | None:
    for role in LABELS:
        if len(columns := header.having(role)) > 1:
            one, other = (excerpt(header.columns[each].heading) for each in columns[:2])
            return Message(
                "“{one}” and “{other}” cannot both be “{role}”.",
                one=one,
                other=other,
                role=role.label,
            )
    if header.layout is Layout.GRID and header.date is not None:
        return Message("The dates can be in a column or in the headings, but not in both.")
    if header.layout is not Layout.GRID and header.date is None:
        return Message("One column must be the date.")
    return None


def _fault_in_results(header: Header) -> Message | None:
    roles = (ColumnRole.NAME, ColumnRole.PLACE, ColumnRole.SCORE)
    names, places, scores = (len(header.having(role)) for role in roles)
    players, finishers = header.having(ColumnRole.PLAYER), header.having(ColumnRole.FINISHER)
    mixed = Message("These columns belong to different layouts. Leave some of them out.")
    match header.layout:
        case Layout.GRID if names != 1:
            return Message("With a column for each session, one column must have the names.")
        case Layout.GRID if places or scores or players or finishers:
            return mixed
        case Layout.ORDER if names or places or scores or players:
            return mixed
        case Layout.ORDER if len(finishers) < 2:
            return Message("A finishing order needs two or more columns of names.")
        case Layout.LONG | Layout.PAIRS if players:
            return mixed
        case Layout.LONG | Layout.PAIRS if {places, scores} - {0} != {names}:
            return Message("Each column of names needs one of places, or one of scores.")
        case Layout.WIDE if places or scores:
            return Message("A column of places or scores needs one of names.")
        case Layout.WIDE if not any(header.names.values()):
            return Message("No column has the players’ names, in its cells or as its heading.")
    return None
