"""President's rules in words, as they stand beside one another at a table."""

from collections.abc import Iterator
from typing import NamedTuple

from games.rules.messages import Message, sentences
from games.rules.president.house_rules import EVERY_RULE, TWO_DECKS, HouseRule
from games.rules.president.house_rules.drinks import PassDrinks, Social
from games.rules.president.options import SEATS, WHOLE_DECK, decks_for, pack_under, rules_in_force
from games.rules.president.own_rules import ROUNDS_TO_EARN_ONE
from games.rules.president.state import FEWEST, MOST
from games.tables import Setup


class Group(NamedTuple):
    name: str
    keys: tuple[str, ...]

    @property
    def rules(self) -> list[HouseRule]:
        return [rule for key in self.keys for rule in EVERY_RULE if rule.key == key]

    @property
    def lines(self) -> list[Message]:
        return [_named(rule.name, rule.summary) for rule in self.rules]


def _named(name: str, summary: str) -> Message:
    """``games/rule_line.html`` looks for these two values."""
    return Message("{rule}. {summary}", rule=name, summary=summary)


PACK = Group(Message("The pack"), ("jokers", "decks"))
TRICK = Group(
    Message("A trick"),
    (
        "plain_twos",
        "equal_skips",
        "equal_plays",
        "pass_locks_out",
        "four_clears",
        "eight_clears",
        "revolution",
    ),
)
RISING = Group(
    Message("Rising and falling"),
    ("exchange", "return_lowest", "no_finish_on_two", "downfall", "first_lead"),
)
GROUPS = (PACK, TRICK, RISING)
"""Those that change the card play."""

_JOKERS_MAKE_FOUR = Message("Jokers count towards the four.")
BESIDE: dict[str, dict[str, Message]] = {
    "plain_twos": {"jokers": Message("Jokers are higher still.")},
    "four_clears": {"jokers": _JOKERS_MAKE_FOUR},
    "revolution": {"jokers": _JOKERS_MAKE_FOUR},
    "exchange": {"jokers": Message("Jokers are the best cards of all.")},
    "no_finish_on_two": {
        "jokers": Message("Going out on nothing but jokers counts too."),
        "revolution": Message("In a revolution, that goes for the 3 in place of the 2."),
    },
    "downfall": {"no_finish_on_two": Message("A finish on a 2 does not count as first out.")},
}
"""What more there is to say of a rule when another option is on."""


class TableRules:
    """``players`` is how many are in the first deal, or 0 if that is not known."""

    fewest, most = FEWEST, MOST

    def __init__(self, setup: Setup, players: int = 0) -> None:
        self.setup = setup
        self.decks = decks_for(setup.options, players)
        self.options = {**setup.options, "decks": self.decks}
        self.in_force = rules_in_force(self.options)

    @property
    def pack_size(self) -> int:
        return len(pack_under(self.in_force))

    @property
    def takes_equal(self) -> bool:
        return bool(self.options.get("equal_plays") or self.options.get("equal_skips"))

    @property
    def hands(self) -> Message:
        size = self.options.get("hand_size")
        if isinstance(size, int):
            return Message.plural("{count} card each.", "{count} cards each.", size)
        if size != WHOLE_DECK:
            return Message("7 cards each, or fewer at a big table.")
        if self.decks == 1:
            return Message("The whole deck is dealt.")
        return Message("Both decks are dealt in full.")

    @property
    def pack(self) -> str:
        """Nothing for one plain deck."""
        if not self.options.get("jokers"):
            return "" if self.decks == 1 else Message("Use two decks.")
        if self.decks == 1:
            return Message("Leave both jokers in.")
        return Message("Use two decks, with all four jokers.")

    @property
    def drops(self) -> bool:
        return bool(self.options.get("downfall") or self.options.get("no_finish_on_two"))

    @property
    def is_unusual(self) -> bool:
        return bool(self.in_force or self.options.get("hand_size") or self.options.get("own_rules"))

    def on_paper(self) -> list[Message]:
        """For real cards, which have no clock."""
        return [*self.basics(), *self.house_rules(), *self.written()]

    def basics(self) -> Iterator[Message]:
        if self.takes_equal:
            yield Message(
                "Get rid of your cards first. Follow the last play with as many cards of the same "
                "rank or a higher one."
            )
        else:
            yield Message(
                "Get rid of your cards first. Beat the last play with as many cards of a higher "
                "rank."
            )
        if not self.options.get("plain_twos"):
            yield Message("A single 2 beats anything, and ends the trick.")
        yield self.hands

    def house_rules(self) -> Iterator[Message]:
        """In the order of the form, with those for drinks last."""
        grouped = [rule for group in GROUPS for rule in group.rules if rule in self.in_force]
        for rule in dict.fromkeys([*grouped, *self.in_force]):
            yield _named(rule.name, self._summary(rule))

    def _summary(self, rule: HouseRule) -> str:
        if rule is TWO_DECKS and not self.setup.options.get("decks"):
            return Message("One is not enough for more than {most} players.", most=SEATS[1])
        summary = (self.setup.family_friendly and rule.gently) or rule.summary
        assert isinstance(summary, Message)
        more = BESIDE.get(rule.key, {}).items()
        return sentences(summary, *(line for other, line in more if self.options.get(other)))

    @property
    def length(self) -> Message:
        rounds, seconds = self.options.get("rounds"), self.setup.turn_seconds
        if not seconds:
            if not rounds:
                return Message("Rounds until the host ends it, with no turn clock.")
            return Message.plural(
                "{count} round, with no turn clock.", "{count} rounds, with no turn clock.", rounds
            )
        time = Message.plural("{count} second", "{count} seconds", seconds)
        if not rounds:
            return Message("Rounds until the host ends it, with {time} a turn.", time=time)
        return Message.plural(
            "{count} round, with {time} a turn.",
            "{count} rounds, with {time} a turn.",
            rounds,
            time=time,
        )

    def party_rules(self) -> Iterator[Message]:
        """All that change nothing in the card play, whether they are on or not."""
        if self.setup.family_friendly:
            social = Message("The table picks a rank on which everyone does a forfeit.")
        else:
            social = Message("The table picks a rank on which everyone is asked to drink.")
        yield _named(Social.name, social)
        yield _named(PassDrinks.name, self._summary(PassDrinks()))
        written = Message(
            "A few lines of your own are shown with the rules in force, for the players to keep. "
            "A President of three rounds running may add one."
        )
        yield _named(Message("Written rules"), written)

    def written(self) -> Iterator[Message]:
        """They are marked as the group's, so that none can pass for one that the game keeps."""
        lines, rounds = self.options.get("own_rules", ()), self.options.get("rounds")
        if lines and (rounds is None or rounds > ROUNDS_TO_EARN_ONE):
            yield Message("A President of three rounds running may add a rule to ours.")
        for line in lines:
            yield Message("Our rule: {text}", text=line)
