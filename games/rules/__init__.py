"""The rules of both games as immutable values: no Django, no clock, no I/O."""

from games.rules.abroasta.game import Abroasta
from games.rules.game import Game
from games.rules.president.game import President

GAMES: dict[str, type[Game]] = {game.key: game for game in (President, Abroasta)}
