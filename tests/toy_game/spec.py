from games.bots import STAND_IN
from games.bots.plan import Plan
from games.forms import SetupForm
from games.live.screens.regions import Region
from games.live.screens.scene import Screen
from games.parts.bots import Bots
from games.registry import GameSpec
from games.rules.game import Move
from games.rules.messages import Message
from tests.toy_game.rules import HighCard

TABLE = "games/highcard/table.html"


def bot(view, chance):
    return Plan(Move(view.move), 1) if view.move else None


def public(scene):
    yield Region("shown", f"{TABLE}#shown", scene.view)


def private(scene, view, person):
    yield Region("actions", f"{TABLE}#actions", view)


HIGH_CARD = GameSpec(
    rules=HighCard,
    bots=Bots({STAND_IN: bot}),
    pitch=Message("Sheer luck: how to play"),
    setup_form=SetupForm,
    screen=Screen(public, private),
)
