"""From the placings of one session to its finishing order."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from games.registry import SPECS
from games.rules.messages import Message
from leagues.importing import explanations
from leagues.importing.cells import read_place, read_score, title_in
from leagues.importing.placings import FilePlacing, Findings
from leagues.importing.questions import NumbersUnknown
from leagues.importing.rows import BadCell, FileRow, excerpt
from leagues.importing.told import Numbers
from leagues.importing.vocabulary import LAST, SECOND
from leagues.names import name_key

MOST_PLAYERS = 500


class FileSession(NamedTuple):
    date: date
    game: str
    places: dict[str, int]
    """By name, best first. Ties share a place: 1, 2, 2, 4."""
    scores: dict[str, Decimal]
    row: FileRow
    season: str = ""
    heading: str = ""
    """Its column's, if it is a column."""

    @property
    def game_name(self) -> str:
        return SPECS[self.game].rules.name

    @property
    def label(self) -> Message:
        """Where the file has it."""
        if self.heading:
            return Message("Column “{heading}”", heading=excerpt(self.heading))
        return self.row.label


def session_of(
    day: date,
    placings: Sequence[FilePlacing],
    spellings: Mapping[str, str],
    numbers: Numbers | None,
    found: Findings,
) -> FileSession:
    first = placings[0]
    going_by = _going_by(placings, numbers)
    # Only the game's own scores are kept, since the league's records compare them.
    keeps_scores = SPECS[first.game].has_scores and going_by in (None, Numbers.LOW_WINS)
    rows: dict[str, FileRow] = {}
    figures, scores = {}, {}
    for placing in placings:
        name = spellings[name_key(placing.name)]
        try:
            if name in rows:
                raise BadCell(explanations.player_twice(name, placing, rows[name]))
            rows[name] = placing.row
            figures[name] = _figure(placing, going_by)
        except BadCell as error:
            cause = explanations.in_its_column(error.message, name, placing)
            found.add_problem(cause, placing.row, placing.header)
        if placing.score and keeps_scores:
            # Beside a place, a score is only an extra column.
            with suppress(BadCell):
                scores[name] = read_score(placing.score)
    if _mixes_titles_with_numbers(placings, figures.values()):
        cause = Message("This session mixes titles with numbers. Give every place as a number.")
        found.add_problem(cause, first.row, first.header)
    if len(placings) == 1:
        found.add_problem(explanations.only_player(first), first.row, first.header)
    if len(rows) > MOST_PLAYERS:
        cause = Message.plural(
            "This session has over {count} player.",
            "This session has over {count} players.",
            MOST_PLAYERS,
        )
        found.add_problem(cause, first.row, first.header)
    season, heading = first.row.cell(first.header.season), first.header.row.cell(first.column)
    session = FileSession(day, first.game, ranked(figures), scores, first.row, season, heading)
    found.notes += _disagreements(session, placings, going_by)
    return session


def ranked(figures: Mapping[str, Decimal]) -> dict[str, int]:
    ordered = sorted(figures.values())
    best_first = sorted(figures, key=lambda name: (figures[name], name))
    return {name: bisect_left(ordered, figures[name]) + 1 for name in best_first}


def figure_of(text: str, numbers: Numbers) -> Decimal:
    """The lowest is the best."""
    if numbers is Numbers.PLACES:
        return Decimal(title_in(text)) or read_place(text)
    score = read_score(text, signed=True)
    return -score if numbers is Numbers.HIGH_WINS else score


def _going_by(placings: Sequence[FilePlacing], numbers: Numbers | None) -> Numbers | None:
    """None if it goes by a column of places."""
    first = placings[0]
    if first.header.rank_yields and numbers and all(each.score for each in placings):
        return numbers
    if any(each.place for each in placings) or not any(each.score for each in placings):
        return None
    if numbers is None:
        raise NumbersUnknown(first.game, first.row, {each.name: each.score for each in placings})
    return numbers


def _figure(placing: FilePlacing, going_by: Numbers | None) -> Decimal:
    return figure_of(placing.score if going_by else placing.place, going_by or Numbers.PLACES)


def _mixes_titles_with_numbers(placings: Sequence[FilePlacing], figures: Iterable[Decimal]) -> bool:
    """Nothing says whether Normal comes before or after 4th."""
    titles = {title_in(each.place or each.score) for each in placings}
    has_middle = any(SECOND < title < LAST for title in titles)
    return has_middle and any(figure > SECOND and figure not in titles for figure in figures)


def _disagreements(
    session: FileSession, placings: Sequence[FilePlacing], going_by: Numbers | None
) -> list[Message]:
    places, scores, row = session.places, session.scores, session.label
    if not going_by and len(scores) == len(places) and ranked(scores) != places:
        return [Message("{row}: places and scores disagree, and the places are used.", row=row)]
    if going_by and placings[0].header.rank_yields:
        with suppress(BadCell):
            ranks = ranked({name_key(each.name): read_place(each.place) for each in placings})
            if ranks != {name_key(name): place for name, place in places.items()}:
                return [
                    Message("{row}: ranks and scores disagree, and the scores are used.", row=row)
                ]
    return []
