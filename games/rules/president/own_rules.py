"""A group's written rules. The game only shows them, and lets a lasting President add one."""

import unicodedata
from typing import NamedTuple, Self

from games.rules.errors import IllegalMove, Malformed
from games.rules.events import Decree, Repeal
from games.rules.fields import Json
from games.rules.messages import Message

MOST_LINES = 8
"""Of those that a table starts with. As many again may be added."""
LONGEST_LINE = 120
ROUNDS_TO_EARN_ONE = 3
_BREAKS_A_LINE = {"Cc", "Cs", "Zl", "Zp"}


def parse_own_rules(lines: object) -> tuple[str, ...]:
    if not isinstance(lines, list | tuple) or not all(isinstance(line, str) for line in lines):
        raise Malformed("“own_rules” must be a list of lines of text.")
    if len(lines) > MOST_LINES:
        raise Malformed(
            Message.plural(
                "There is room for {count} rule of your own.",
                "There is room for {count} rules of your own.",
                MOST_LINES,
            )
        )
    return tuple(map(_checked, lines))


def _checked(line: str) -> str:
    if not line.strip() or _BREAKS_A_LINE.intersection(map(unicodedata.category, line)):
        raise Malformed("A rule is one line of text.")
    if len(line) > LONGEST_LINE:
        raise Malformed(
            Message.plural(
                "Keep each rule to {count} character.",
                "Keep each rule to {count} characters.",
                LONGEST_LINE,
            )
        )
    return line


class Reign(NamedTuple):
    """Who keeps coming first, and the rules that Presidents have added in this session."""

    seat: int | None = None
    rounds: int = 0
    unused: bool = False
    """Whether the right to add a rule is earned, and not yet used."""
    decrees: tuple[Decree, ...] = ()

    @classmethod
    def parse(cls, data: Json) -> Self:
        return cls(**{**data, "decrees": tuple(Decree(*each) for each in data["decrees"])})

    def dump(self) -> Json:
        return self._asdict() | {"decrees": [[each.seat, each.text] for each in self.decrees]}

    @property
    def lawgiver(self) -> int | None:
        """Who may add a rule now."""
        return self.seat if self.unused and len(self.decrees) < MOST_LINES else None

    def after_round(self, winner: int) -> Self:
        if winner != self.seat:
            return self._replace(seat=winner, rounds=1, unused=False)
        rounds = self.rounds + 1
        return self._replace(rounds=rounds, unused=self.unused or not rounds % ROUNDS_TO_EARN_ONE)

    def after_leaving(self, seat: int) -> Self:
        return type(self)(decrees=self.decrees) if seat == self.seat else self

    def with_decree(self, decree: Decree) -> Self:
        if decree in self.decrees:
            raise IllegalMove("That rule has been added already.")
        if decree.seat != self.lawgiver:
            raise IllegalMove("A President may add one rule for three rounds running.")
        _checked(decree.text)
        return self._replace(unused=False, decrees=(*self.decrees, decree))

    def without(self, repeal: Repeal) -> Self:
        """A President who takes back their own rule may write another, while the reign lasts."""
        decree = Decree(repeal.seat, repeal.text)
        if decree not in self.decrees:
            raise IllegalMove("That rule is no longer in force.")
        reigns = repeal.seat == self.seat and self.rounds >= ROUNDS_TO_EARN_ONE
        regained = reigns and not repeal.vetoed
        kept = tuple(each for each in self.decrees if each != decree)
        return self._replace(unused=self.unused or regained, decrees=kept)
