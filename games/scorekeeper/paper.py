"""Which games can be scored on a sheet, and reading a sheet with what its game keeps there."""

from games.models import GameSession
from games.parts.paper import PaperGame
from games.registry import SPECS, GameSpec
from games.rules.errors import Refused
from games.sheets import Sheet, load_sheets


def games_on_paper() -> list[GameSpec]:
    return [spec for spec in SPECS.values() if spec.paper]


def paper_for(game: str) -> PaperGame:
    if paper := SPECS[game].paper:
        return paper
    raise Refused("{game} has no score sheet.", game=SPECS[game].rules.name)


def load_sheet(session: GameSession) -> Sheet:
    [sheet] = load_sheets([session], paper_for(session.game).DETAILS)
    return sheet
