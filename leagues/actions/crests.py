from leagues.crests import Crest
from leagues.models import League


def change_crest(league: League, crest: Crest) -> None:
    league.emblem, league.colour, league.trim = crest
    league.save(update_fields=Crest._fields)
