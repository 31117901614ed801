from django import template

from accounts.models import Player
from leagues.models import League

register = template.Library()


@register.simple_tag
def leagues_of(player: Player) -> list[League]:
    leagues = League.objects.joined_by(player).running()
    return list(leagues.select_related("club").order_by("club__name"))
