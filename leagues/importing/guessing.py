"""Our best guess at what each column is. One that is not sure is put to a person."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from leagues.importing import headings as known
from leagues.importing.cells import game_called, has_digit, is_figure, is_ordinal, title_in
from leagues.importing.dates import looks_like_date
from leagues.importing.told import ColumnRole
from leagues.importing.vocabulary import MIDDLE
from leagues.names import name_key

FEWEST_COMPARED = 3
MOST_COMPARED = 500
"""Columns of names. Each is compared with every other, and no session has more players."""
MOST_WORDS_IN_A_NAME = 3


class Guess(NamedTuple):
    role: ColumnRole
    sure: bool = True


@dataclass(frozen=True, eq=False)
class Sample:
    """A column's plain heading, and the first of its cells that hold something."""

    heading: str
    values: Sequence[str]
    has_titles: bool = False
    """Whether it gives places as titles, such as “President”."""

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(value)) for value in self.values) > len(self.values)

    def half(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(value)) for value in self.values) >= len(self.values) > 0

    @cached_property
    def has_figures(self) -> bool:
        return self.has_titles or self.mostly(is_figure)

    @cached_property
    def has_words(self) -> bool:
        if self.has_titles:
            return False
        return self.mostly(lambda value: not is_figure(value) and any(map(str.isalpha, value)))

    @cached_property
    def keys(self) -> set[str]:
        return set(map(name_key, self.values))

    def shares_names_with(self, others: Sequence["Sample"]) -> bool:
        return any(self.keys & other.keys for other in others if other is not self)


Guesses = dict[Sample, Guess]


def with_titles_as_places(columns: Sequence[Sample]) -> list[Sample]:
    """“President” is a game and a nickname too. It is a title only where others are held."""
    titled = [
        each
        for each in columns
        if each.heading not in (*known.HEADINGS[ColumnRole.GAME], *known.REMARKS)
        and any(map(title_in, each.values))
        and each.mostly(lambda value: title_in(value) or is_figure(value))
    ]
    if len({title_in(value) for each in titled for value in each.values} - {0}) < 2:
        return list(columns)
    if not any(each.heading == "game" for each in columns):
        titled = _without_the_game(titled)
    return [replace(each, has_titles=True) if each in titled else each for each in columns]


def _without_the_game(titled: list[Sample]) -> list[Sample]:
    """A column that only ever names a game does so, unless its heading or the others need it."""
    first, *others = titled
    if _is_place(first) or not all(map(game_called, first.values)):
        return titled
    first_wins = {title_in(value) for value in first.values} <= {0, 1}
    has_winner = first_wins and any(
        title_in(value) == 1 for each in others for value in each.values
    )
    is_in_every_row = all(len(first.values) >= len(each.values) for each in others)
    return others if not others or (has_winner and is_in_every_row) else titled


def _is_place(column: Sample) -> bool:
    return column.heading == known.TITLE or bool(known.PLACES.fullmatch(column.heading))


def guess_roles(columns: Sequence[Sample], *, dates_across: bool, is_ours: bool) -> list[Guess]:
    found = _labels(columns, dates_across)
    rest = [each for each in columns if each not in found and each.heading not in known.REMARKS]
    if dates_across:
        found |= _sessions(rest)
    else:
        dates = [each for each, guess in found.items() if guess.role is ColumnRole.DATE]
        dates_recur = any(len(each.values) >= 2 * len(each.keys) > 0 for each in dates)
        found |= _results(rest, is_ours, dates_recur)
    return [found.get(column, Guess(ColumnRole.IGNORED)) for column in columns]


def _labels(columns: Sequence[Sample], dates_across: bool) -> Guesses:
    """The columns that say which session a row belongs to."""
    roles = (ColumnRole.DATE, ColumnRole.GAME, ColumnRole.TABLE, ColumnRole.SEASON)
    found = {each: Guess(role) for role in roles[dates_across:] for each in _headed(columns, role)}
    for column in _headed(columns, ColumnRole.GAME):
        if not column.values:
            found[column] = Guess(ColumnRole.IGNORED)
        elif all(map(is_figure, column.values)):
            has_table = Guess(ColumnRole.TABLE) in found.values()
            found[column] = Guess(ColumnRole.IGNORED if has_table else ColumnRole.TABLE, sure=False)
    tests: dict[ColumnRole, Callable[[str], object]] = {
        ColumnRole.DATE: looks_like_date,
        ColumnRole.GAME: game_called,
    }
    for role in roles[dates_across:2]:
        if Guess(role) not in found.values():
            fitting = [each for each in columns if each not in found and each.half(tests[role])]
            if role is ColumnRole.GAME:
                fitting = [each for each in fitting if not _holds_results(each, columns)]
            if fitting:
                found[fitting[0]] = Guess(role, len(fitting) == 1 and not fitting[0].heading)
            found |= dict.fromkeys(fitting[1:], Guess(ColumnRole.IGNORED, sure=False))
    return found


def _holds_results(column: Sample, columns: Sequence[Sample]) -> bool:
    """A game's name can be a title, or the nickname of a player who changes places."""
    others = (each for each in columns if each is not column and not each.has_titles)
    is_a_player = any(column.keys & each.keys and not each.half(game_called) for each in others)
    return column.has_titles or _is_finish(column) or (is_a_player and len(column.keys) > 1)


def _headed(columns: Sequence[Sample], role: ColumnRole) -> list[Sample]:
    for heading in known.HEADINGS[role]:
        if found := [each for each in columns if each.heading == heading]:
            return found
    return []


def _results(columns: Sequence[Sample], is_ours: bool, dates_recur: bool) -> Guesses:
    if found := _one_name(columns) or _headed_pairs(columns):
        return found
    words = [each for each in columns if each.has_words]
    unknown = [each for each in columns if not known.is_aside(each.heading)]
    figures = [each for each in unknown if each.has_figures or known.POINTS.fullmatch(each.heading)]
    # With no other numbers for it to be the total of, “points” is a score.
    figures = figures or [each for each in columns if _figure_role(each) and each.has_figures][:1]
    names = [each for each in unknown if each.has_words]
    players = [each for each in figures if each.heading and not _figure_role(each)]
    if len(words) > MOST_COMPARED:
        return _players(columns, is_ours)
    if len(words) > 1 and len(words) == len(figures) and not players:
        return _pairs(words, figures, columns)
    if len(names) > 1 and _take_turns(names, figures, unknown):
        return _pairs(names, figures, columns)
    if len(words) > len(figures) > 1 and words == columns[::2][: len(words)] and not players:
        return _pairs(words, columns[1::2][: len(words)], columns)
    stay_put = not any(each.shares_names_with(names) or _is_finish(each) for each in names)
    if names and figures and dates_recur and stay_put and (not is_ours or len(players) < 2):
        return _one_name_unheaded(names, figures)
    if len(words) > 1 and (len(players) < 2 or sum(map(_is_finish, names)) > 1):
        return _finishers(columns, words)
    if names and figures and len(players) < 2 and not is_ours:
        return _one_name_unheaded(names, figures)
    return _players(columns, is_ours)


def _one_name(columns: Sequence[Sample]) -> Guesses:
    """A row for each player, if the headings say so."""
    names = _headed(columns, ColumnRole.NAME)
    places = _headed(columns, ColumnRole.PLACE)
    places = places or [each for each in columns if each.heading == known.RANK][:1]
    scores = _headed(columns, ColumnRole.SCORE)
    if not places and not scores:
        places = [each for each in columns if each.has_titles and _is_place(each)][:1]
    if not places and not scores:
        scores = [each for each in columns if known.POINTS.fullmatch(each.heading)][:1]
    if len(names) != 1 or not (places or scores):
        return {}
    seconds = [each for each in columns if known.number_in(each.heading) == 2]
    has_second_name = any(
        known.NAMES.fullmatch(each.heading) and each.has_words for each in seconds
    )
    if has_second_name and any(_figure_role(each) and each.has_figures for each in seconds):
        return {}
    return (
        {names[0]: Guess(ColumnRole.NAME)}
        | dict.fromkeys(places, Guess(ColumnRole.PLACE))
        | dict.fromkeys(scores, Guess(ColumnRole.SCORE))
    )


def _one_name_unheaded(words: Sequence[Sample], figures: Sequence[Sample]) -> Guesses:
    name = max(words, key=lambda each: (bool(known.NAMES.fullmatch(each.heading)), len(each.keys)))
    figure = next(filter(_figure_role, figures), figures[-1])
    return dict.fromkeys((*words, *figures), Guess(ColumnRole.IGNORED, sure=False)) | {
        name: Guess(ColumnRole.NAME, sure=False),
        figure: Guess(_figure_role(figure) or _likely_role(figure), sure=False),
    }


def _headed_pairs(columns: Sequence[Sample]) -> Guesses:
    names = [
        each for each in columns if known.NAMES.fullmatch(each.heading) and not each.has_figures
    ]
    figures = {each: Guess(role) for each in columns if (role := _figure_role(each))}
    if not 1 < len(names) <= MOST_COMPARED or len(figures) < 2:
        return {}
    if any(each.values for each in columns) and not any(each.has_words for each in names):
        return {}
    # Such a column may be one more player, under a heading that is misspelt.
    doubtful = [
        each
        for each in columns
        if not known.is_aside(each.heading) and each.has_words and each.shares_names_with(names)
    ]
    return (
        dict.fromkeys(doubtful, Guess(ColumnRole.IGNORED, sure=False))
        | dict.fromkeys(names, Guess(ColumnRole.NAME))
        | figures
    )


def _pairs(
    names: Sequence[Sample], figures: Sequence[Sample], columns: Sequence[Sample]
) -> Guesses:
    """By what the cells hold. With no headings, it is sure if each name has its number after it."""
    sure = _take_turns(names, figures, columns) and not any(each.heading for each in names)
    sure = sure and not any(_stands_apart(each, names) for each in names)
    are_places = all(each.mostly(is_ordinal) for each in figures)
    usual = ColumnRole.PLACE if are_places else ColumnRole.SCORE
    return dict.fromkeys(names, Guess(ColumnRole.NAME, sure)) | {
        each: Guess(_figure_role(each) or usual, sure) for each in figures
    }


def _take_turns(
    names: Sequence[Sample], figures: Sequence[Sample], columns: Sequence[Sample]
) -> bool:
    paired = set(figures)
    filled = [each for each in columns if each.values or each in paired]
    return len(names) == len(figures) and (filled[::2], filled[1::2]) == (names, figures)


def _finishers(columns: Sequence[Sample], words: Sequence[Sample]) -> Guesses:
    """Names under “Player 1” and “Player 2” may be in the order in which they sat."""
    ranked = [each for each in columns if _is_finish(each) and not each.has_figures]
    finishes = [known.finish_in(each.heading) for each in ranked]
    found = {}
    for column in columns:
        if column in ranked:
            finish = known.finish_in(column.heading)
            sure = len(ranked) > 1 and (finishes.count(finish) == 1 or finish == MIDDLE)
            found[column] = Guess(ColumnRole.FINISHER, sure)
        elif not column.values or known.is_aside(column.heading):
            continue
        elif column not in words:
            found[column] = Guess(ColumnRole.IGNORED, sure=len(ranked) > 1 and bool(column.heading))
        elif _stands_apart(column, words):
            role = ColumnRole.FINISHER if len(column.keys) == 1 else ColumnRole.IGNORED
            found[column] = Guess(role, sure=False)
        elif len(ranked) > 1 and column.heading and not column.shares_names_with(ranked):
            is_between = (
                columns.index(ranked[0]) < columns.index(column) < columns.index(ranked[-1])
            )
            role = ColumnRole.FINISHER if is_between else ColumnRole.IGNORED
            found[column] = Guess(role, sure=False)
        else:
            sure = not column.heading or bool(known.ORDER.fullmatch(column.heading))
            found[column] = Guess(ColumnRole.FINISHER, sure)
    return found


def _is_finish(column: Sample) -> bool:
    return bool(known.finish_in(column.heading))


def _stands_apart(column: Sample, words: Sequence[Sample]) -> bool:
    """Players change places from night to night. A venue or a remark stays in its column."""
    if column.shares_names_with(words):
        return False
    is_prose = any(len(value.split()) > MOST_WORDS_IN_A_NAME for value in column.values)
    others_mix = any(each.shares_names_with(words) for each in words)
    return is_prose or (others_mix and len(column.values) >= FEWEST_COMPARED)


def _players(columns: Sequence[Sample], is_ours: bool) -> Guesses:
    """Under our own header ``check_columns`` has the doubts, and a shorter question for them."""
    found = dict.fromkeys(columns, Guess(ColumnRole.PLAYER))
    for role in (ColumnRole.NAME, ColumnRole.PLACE, ColumnRole.SCORE):
        found |= dict.fromkeys(_headed(columns, role), Guess(role, sure=False))
    if any(guess.role is not ColumnRole.PLAYER for guess in found.values()):
        return _what_goes_with(found)
    for column in () if is_ours else columns:
        if column.values and (column.has_words or known.is_aside(column.heading)):
            found[column] = Guess(ColumnRole.IGNORED, sure=False)
    return found


def _what_goes_with(found: Guesses) -> Guesses:
    """The header has “player”, “place” or “score”, and calls the other half something else."""
    headed = {each: guess for each, guess in found.items() if guess.role is not ColumnRole.PLAYER}
    others = [each for each in found if each not in headed and not known.is_aside(each.heading)]
    if any(guess.role is ColumnRole.NAME for guess in headed.values()):
        halves = [(each, _likely_role(each)) for each in others if each.has_figures]
    else:
        halves = [(each, ColumnRole.NAME) for each in others if each.has_words]
    return headed | {each: Guess(role, sure=False) for each, role in halves[:1]}


def _sessions(columns: Sequence[Sample]) -> Guesses:
    """Players down the side."""
    dated = [each for each in columns if looks_like_date(each.heading)]
    found = dict.fromkeys(dated, Guess(ColumnRole.SESSION))
    words = [each for each in columns if each.has_words and each not in found]
    names = _headed(columns, ColumnRole.NAME)
    for column in columns:
        is_aside = known.is_aside(column.heading) or _figure_role(column)
        if column not in found and column.has_figures and not is_aside:
            role = ColumnRole.SESSION if has_digit(column.heading) else ColumnRole.IGNORED
            found[column] = Guess(role, sure=False)
    for column in (names or words)[:1]:
        found[column] = Guess(ColumnRole.NAME, sure=bool(names) or len(words) == 1)
    return found


def _figure_role(column: Sample) -> ColumnRole | None:
    if known.SCORES.fullmatch(column.heading) or known.POINTS.fullmatch(column.heading):
        return ColumnRole.SCORE
    return ColumnRole.PLACE if known.PLACES.fullmatch(column.heading) else None


def _likely_role(column: Sample) -> ColumnRole:
    """A bare number goes as a score, since what a score means is then asked."""
    return ColumnRole.PLACE if column.mostly(is_ordinal) else ColumnRole.SCORE
