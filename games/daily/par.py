"""The par: the expert plays a day's deals from the visitors' chair, against their bots."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from django.db import transaction

from accounts.names import EXPERT
from games.bots.pool import Pool
from games.bots.simulation import Simulation
from games.daily.days import BOTS, GAME, OPTIONS, SEAT
from games.history.records import store_record
from games.models import Attempt, DealSet, GameSession

LEVEL, NAME = "expert", EXPERT

_pool = Pool(1)


def set_par(deals: DealSet) -> Attempt:
    """It is stored like anyone's attempt, so that its replays show how the expert played."""
    levels = [LEVEL, *BOTS.values()]
    simulation = Simulation(GAME, levels, OPTIONS, Random(f"par {deals.seed}"), deals.seed)
    record = replace(_pool.wait_for(simulation.run), players=[NAME, *BOTS])
    with transaction.atomic():
        session = store_record(record, [None] * len(levels), deals.day_ends_at - timedelta(days=1))
        session.purpose, session.deals = GameSession.Purpose.DAILY, deals
        session.save()
        for number, level in enumerate(levels, SEAT):
            session.seats.filter(number=number).update(bot=level)
        return Attempt.objects.create(deals=deals, session=session)
