from games.bots import president as bots
from games.bots.banter import order_drink
from games.parts.bots import Bots
from games.president import paper, screen
from games.president.history import HISTORY
from games.president.records import RECORDS
from games.president.setup import PresidentSetupForm
from games.registry import GameSpec
from games.rules.messages import Message
from games.rules.president.game import President

PRESIDENT = GameSpec(
    rules=President,
    bots=Bots(bots.LEVELS, bots.UNDERSTUDIES, bots.ADVISER, order_drink),
    pitch=Message("Climb to the top: how to play"),
    setup_form=PresidentSetupForm,
    screen=screen,
    history=HISTORY,
    paper=paper,
    records=RECORDS,
    other_names=("asshole", "scum"),
)
