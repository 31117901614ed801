"""The games that the site offers. All that it knows of one is in that game's ``GameSpec``."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from games.bots import BOTS
from games.forms import SetupForm
from games.parts.bots import Bots
from games.parts.coaching import Coaching
from games.parts.history import History
from games.parts.paper import PaperGame
from games.parts.records import Records
from games.rules import GAMES
from games.rules.game import Clock, Game
from games.rules.messages import Message
from games.tables import Setup
from games.words import in_words


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """Its templates are in ``games/KEY/``. docs/architecture.md lists them."""

    rules: type[Game]
    bots: Bots
    pitch: Message
    """The words of the front page's link to its rules."""
    call_to_play: Message | None = None
    """Its button on the front page, if some language cannot put its name in “Play {game}”."""
    setup_form: type[SetupForm]
    screen: Any
    """A ``games.live.screens.scene.Screen``. The live tables import this module, not it them."""
    history: History = field(default_factory=History)
    paper: PaperGame | None = None
    """Without it, the scorekeeper does not offer the game."""
    records: Records = field(default_factory=Records)
    coaching: Coaching = field(default_factory=Coaching)
    house_rules: Sequence[object] = ()
    """For its rules page to list."""
    rules_at: Callable[[Setup, int], object] = lambda setup, players: setup.options
    """What its rules page knows as ``rules``, for a set-up and so many players, or 0."""
    clocks: Mapping[str, Clock] = field(default_factory=dict)
    """For its rules page, by the names that the page uses."""
    preferences: tuple[str, ...] = ()
    """The fields of ``Player`` that its tables heed, and other games' may not."""
    other_names: tuple[str, ...] = ()
    """What else a spreadsheet may call it, in lower case and with no accents or hyphens."""
    has_scores: bool = False
    """Whether places go by score, the lowest first, so that a spreadsheet may give either."""

    @property
    def key(self) -> str:
        return self.rules.key

    @property
    def name(self) -> str:
        """In the reader's language."""
        return in_words(self.rules.name)

    def template(self, name: str) -> str:
        """Such as ``"rules.html"`` or ``"table.html#seat"``."""
        return f"games/{self.key}/{name}"


SPECS: dict[str, GameSpec] = {}
"""By key, in the order in which pages offer them. Read it when asked, never on import."""


def register(spec: GameSpec) -> None:
    """An app calls this from its ``ready()``."""
    SPECS[spec.key] = spec
    # Records and simulations run without Django, and find a game's plain parts in these.
    GAMES[spec.key], BOTS[spec.key] = spec.rules, spec.bots.levels
