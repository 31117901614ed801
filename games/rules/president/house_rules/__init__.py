"""House rules. Each steps in at one or two points of the default game."""

from games.rules.president.exchange import Swap as Swap
from games.rules.president.house_rules.base import HouseRule as HouseRule
from games.rules.president.house_rules.drinks import PassDrinks, Social
from games.rules.president.house_rules.hierarchy import (
    Downfall,
    Exchange,
    LastChairLeads,
    LowestCardLeads,
    NoFinishOnTwo,
    ReturnLowest,
)
from games.rules.president.house_rules.pack import Jokers, TwoDecks
from games.rules.president.house_rules.tricks import (
    EightClears,
    EqualPlays,
    EqualSkips,
    FourClears,
    PassLocksOut,
    PlainTwos,
    Revolution,
)
from games.rules.president.tricks import WEAKEST_FIRST
from games.rules.president.tricks import Trick as Trick

HOUSE_RULES: tuple[HouseRule, ...] = (
    Jokers(),
    PlainTwos(),
    Exchange(),
    ReturnLowest(),
    PassLocksOut(),
    FourClears(),
    EightClears(),
    EqualPlays(),
    EqualSkips(),
    Revolution(),
    NoFinishOnTwo(),
    Downfall(),
    PassDrinks(),
)
"""Those whose option is true or false."""
TWO_DECKS = TwoDecks()
FIRST_LEADS = (LastChairLeads(), LowestCardLeads())
SOCIALS = tuple(map(Social, WEAKEST_FIRST))

EVERY_RULE: tuple[HouseRule, ...] = (*HOUSE_RULES, TWO_DECKS, *FIRST_LEADS, *SOCIALS)
"""In the order in which they step in: a trick is cleared before anyone could be skipped, and a
deck has its jokers before it is doubled."""
