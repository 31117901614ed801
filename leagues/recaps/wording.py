"""Puts a recap's facts into messages, with the names and faces that its players have now."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from accounts.avatars import Avatar
from accounts.models import Player
from games.podium import Placed, Podium
from games.registry import SPECS
from games.rules.messages import Message, and_list, sentences
from games.templatetags.figures import local_points
from games.words import in_words
from leagues.crests import Crest
from leagues.models import League, Season
from leagues.notices.times import month_of, weekday_of
from leagues.recaps.facts import Broken, Facts, Finish, Kind, Move

ISOLATE, END_ISOLATE = "\u2068", "\u2069"
NAMES_IN_A_ROW = 3
ROWS_IN_TEXT = 10


class Person(NamedTuple):
    name: str
    avatar: Avatar


class Row(NamedTuple):
    person: Person
    place: int | None
    points: str
    sessions: int
    wins: int


class LastPlace(NamedTuple):
    title: str
    people: tuple[Person, ...]
    names: str
    note: str
    sentence: Message


class Mover(NamedTuple):
    person: Person
    before: int
    after: int
    sentence: Message

    @property
    def places(self) -> int:
        return abs(self.before - self.after)


class Record(NamedTuple):
    name: str
    value: str
    person: Person
    names: str
    was: str
    sentence: Message


@dataclass(frozen=True)
class Story:
    """All that a recap's page, text and picture say."""

    kind: Kind
    league: str
    crest: Crest
    occasion: str
    headline: str
    remark: str
    rows: tuple[Row, ...]
    podium: Podium
    last: LastPlace | None
    movers_heading: str
    movers: tuple[Mover, ...]
    records: tuple[Record, ...]

    @property
    def highlights(self) -> list[Message]:
        """A sentence each."""
        told: list[LastPlace | Mover | Record] = [self.last] if self.last else []
        told += [*self.movers, *self.records]
        return [each.sentence for each in told]

    @property
    def summary(self) -> str:
        """For a link's preview."""
        news = in_words(sentences(*self.highlights)) if self.highlights else ""
        return " · ".join(filter(None, [self.league, in_words(self.occasion), news]))

    @property
    def table_heading(self) -> Message:
        is_season = self.kind in (Kind.SEASON, Kind.STANDINGS)
        return Message("Standings") if is_season else Message("Places")

    def as_text(self, link: str = "") -> str:
        top = Message("{league} · {occasion}", league=self.league, occasion=self.occasion)
        rows = [_line(row) for row in self.rows[:ROWS_IN_TEXT]]
        if (more := len(self.rows) - ROWS_IN_TEXT) > 0:
            rows.append(Message.plural("and {count} more", "and {count} more", more))
        if self.kind == Kind.SEASON:
            # Its champion may have won a final, and not top these.
            rows.insert(0, self.table_heading)
        paragraphs = ([top, self.headline, self.remark], rows, self.highlights, [link])
        written = ("\n".join(map(in_words, filter(None, lines))) for lines in paragraphs)
        return "\n\n".join(filter(None, written))


def isolated(text: str) -> str:
    """Keeps a name that is written from the right from reordering the sentence around it."""
    from_right = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"{ISOLATE}{text}{END_ISOLATE}" if from_right else text


def named(player: Player) -> str:
    return isolated(player.name)


def story_of(
    league: League, facts: Facts, season: Season | None, spell: Callable[[Player], str] = named
) -> Story | None:
    """Nothing, if one of its players has been merged away and the ledger has yet to follow."""
    players = Player.objects.in_bulk(facts.players)
    if len(players) < len(facts.players):
        return None
    people = {pk: Person(spell(player), player.avatar) for pk, player in players.items()}
    rows, final = _rows(facts.finishes, people), _rows(facts.final, people)
    winners = [row for row in final or rows if row.place == 1]
    title = _title(season) if season else ""
    return Story(
        kind=facts.kind,
        league=isolated(league.name),
        crest=league.crest,
        occasion=occasion_in_words(facts, title),
        headline=_headline(facts, [row.person for row in winners], title),
        remark=_remark(facts, winners),
        rows=rows,
        podium=Podium.of(
            Placed(row.place, *row.person, row.points) for row in final or rows if row.place
        ),
        last=_last_place(league, facts, [people[who] for who in facts.last]),
        movers_heading=_movers_heading(facts.kind),
        movers=tuple(_mover(move, people[move.player]) for move in facts.moves),
        records=tuple(_record(broken, people) for broken in facts.records),
    )


def _rows(finishes: list[Finish], people: dict[int, Person]) -> tuple[Row, ...]:
    return tuple(
        Row(people[who], place, points and local_points(Fraction(points)), sessions, wins)
        for who, place, points, sessions, wins in finishes
    )


def names_of(everyone: Iterable[str]) -> str:
    names = list(everyone)
    if len(names) <= NAMES_IN_A_ROW:
        return and_list(*names)
    shown, more = tuple(names[: NAMES_IN_A_ROW - 1]), len(names) - NAMES_IN_A_ROW + 1
    return Message.plural("{names} and {count} more", "{names} and {count} more", more, names=shown)


def _title(season: Season) -> str:
    return season.title if isinstance(season.title, Message) else isolated(season.title)


def occasion_in_words(facts: Facts, season: str = "") -> Message:
    if facts.kind in (Kind.SEASON, Kind.STANDINGS):
        first, last = _date(facts.first_day), _date(facts.last_day)
        return Message("{season}, {first} to {last}", season=season, first=first, last=last)
    game = SPECS[facts.game].rules.name
    values = {"game": game, "weekday": weekday_of(facts.first_day)}
    if facts.kind == Kind.NIGHT:
        return Message("{game} night, {weekday} {date}", **values, date=_date(facts.first_day))
    return Message("{game}, {weekday} {date}", **values, date=_date(facts.first_day))


def _date(day: date) -> Message:
    return Message("{day} {month} {year}", day=day.day, month=month_of(day), year=day.year)


def _headline(facts: Facts, winners: list[Person], season: str) -> Message:
    if not winners:
        return Message("Nobody is ranked in {season} yet", season=season)
    count, names = len(winners), names_of(each.name for each in winners)
    match facts.kind:
        case Kind.SESSION if facts.outsider_won:
            return Message.plural(
                "{names} is the league’s best at {game}",
                "{names} are the league’s best at {game}",
                count,
                names=names,
                game=SPECS[facts.game].rules.name,
            )
        case Kind.SESSION if facts.is_final and count == 1:
            return Message("{name} wins the final", name=names)
        case Kind.SESSION if count == 1:
            return Message("{name} wins at {game}", name=names, game=SPECS[facts.game].rules.name)
        case Kind.SESSION:
            return Message("{names} share the win", names=names)
        case Kind.NIGHT:
            return Message.plural(
                "{names} wins the night", "{names} share the night", count, names=names
            )
        case Kind.SEASON:
            return Message.plural(
                "{names} is champion of {season}",
                "{names} are champions of {season}",
                count,
                names=names,
                season=season,
            )
    return Message.plural(
        "{names} leads {season}", "{names} lead {season}", count, names=names, season=season
    )


def _remark(facts: Facts, winners: list[Row]) -> str:
    if facts.final:
        return Message("Won the title in the final.")
    if facts.counts_double:
        return Message("The season counts these points twice.")
    if facts.left_some_out:
        return Message("Others played too, with no place in the league.")
    if facts.qualifiers:
        return Message.plural(
            "The top {count} qualifies.", "The top {count} qualify.", facts.qualifiers
        )
    if len(winners) != 1 or not (best := winners[0]).wins or best.sessions < 2:
        return ""
    return Message.plural(
        "Won {wins} of {count} session.",
        "Won {wins} of {count} sessions.",
        best.sessions,
        wins=best.wins,
    )


def _last_place(league: League, facts: Facts, people: list[Person]) -> LastPlace | None:
    if not people:
        return None
    title = SPECS[facts.game].records.last_place(league.club.family_friendly)
    names, note = names_of(each.name for each in people), ""
    sentence = Message("{title}: {names}.", title=title, names=names)
    if times := facts.times_last:
        note = Message.plural("Last in {count} session", "Last in {count} sessions", times)
        sentence = Message.plural(
            "{title}: {names}, last in {count} session.",
            "{title}: {names}, last in {count} sessions.",
            times,
            title=title,
            names=names,
        )
    return LastPlace(title, tuple(people), names, note, sentence)


def _movers_heading(kind: Kind) -> Message:
    if kind == Kind.SEASON:
        return Message("Movers since halfway")
    return Message("Movers that day") if kind == Kind.SESSION else Message("Movers")


def _mover(move: Move, person: Person) -> Mover:
    values = {"name": person.name, "before": move.before, "after": move.after}
    if move.after == 1:
        sentence = Message("{name} goes top of the standings, from no. {before}.", **values)
    elif move.after < move.before:
        sentence = Message("{name} climbs from no. {before} to no. {after}.", **values)
    else:
        sentence = Message("{name} drops from no. {before} to no. {after}.", **values)
    return Mover(person, move.before, move.after, sentence)


def _record(broken: Broken, people: dict[int, Person]) -> Record:
    name, _, describe = SPECS[broken.game].records.feats[broken.kind]
    holders = [people[who] for who in broken.players]
    names, value = names_of(each.name for each in holders), describe(broken.value)
    old = {"old": describe(broken.old_value), "holder": people[broken.old_player].name}
    sentence = Message(
        "New record for {names}. {record}: {value} (it was {old}, by {holder}).",
        names=names,
        record=name,
        value=value,
        **old,
    )
    return Record(
        name, value, holders[0], names, Message("Was {old}, by {holder}", **old), sentence
    )


def _line(row: Row) -> str:
    name, points = row.person.name, row.points
    if row.place is None:
        return name
    if not points:
        return Message("{place}. {name}", place=row.place, name=name)
    return Message("{place}. {name} ({points})", place=row.place, name=name, points=points)
