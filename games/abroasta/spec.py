from games.abroasta import paper
from games.abroasta.guide import GUIDE
from games.abroasta.history import HISTORY
from games.abroasta.records import RECORDS
from games.abroasta.screen import SCREEN
from games.abroasta.setup import AbroastaSetupForm
from games.bots import abroasta as bots
from games.parts.bots import Bots
from games.parts.coaching import Coaching
from games.registry import GameSpec
from games.rules.abroasta.game import FIRST_SLAP, OTHER_SLAPS, Abroasta
from games.rules.messages import Message

ABROASTA = GameSpec(
    rules=Abroasta,
    bots=Bots(bots.LEVELS),
    pitch=Message("Race, then slap: how to play"),
    setup_form=AbroastaSetupForm,
    screen=SCREEN,
    history=HISTORY,
    paper=paper,
    records=RECORDS,
    coaching=Coaching(GUIDE),
    clocks={"first_slap": FIRST_SLAP, "other_slaps": OTHER_SLAPS},
    other_names=("アブロースタ", "アブロアスタ"),
    has_scores=True,
)
