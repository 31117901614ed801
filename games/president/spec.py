from games.bots import president as bots
from games.bots.president.orders import order_drink
from games.bots.president.reasons import reason_for
from games.parts.bots import Adviser, Bots
from games.parts.coaching import Coaching
from games.president import paper
from games.president.excerpts import excerpt
from games.president.guide import GUIDE
from games.president.history import HISTORY
from games.president.records import RECORDS
from games.president.screen import SCREEN
from games.president.setup import PresidentSetupForm
from games.president.wording import GROUPS, TableRules
from games.registry import GameSpec
from games.rules.messages import Message
from games.rules.president.game import President
from games.rules.president.words import hint

PRESIDENT = GameSpec(
    rules=President,
    bots=Bots(bots.LEVELS, bots.UNDERSTUDIES, Adviser(bots.ADVISER, hint, reason_for), order_drink),
    pitch=Message("Climb to the top: how to play"),
    call_to_play=Message("Play President"),
    setup_form=PresidentSetupForm,
    screen=SCREEN,
    history=HISTORY,
    paper=paper,
    records=RECORDS,
    coaching=Coaching(GUIDE, excerpt),
    house_rules=GROUPS,
    rules_at=TableRules,
    preferences=("auto_pass", "drink_limit"),
    other_names=(
        *("asshole", "scum", "le president", "trou du cul", "trouduc", "trou duc"),
        *("prasident", "praesident", "arschloch", "presidente", "el presidente", "culo", "el culo"),
        *("大富豪", "大貧民", "だいふごう", "プレジデント", "daifugo", "daifugou", "daihinmin"),
    ),
)
