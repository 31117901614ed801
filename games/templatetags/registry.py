from django import template

from games.bots.levels import LEVEL_NAMES
from games.registry import SPECS, GameSpec
from games.words import in_words

register = template.Library()


@register.simple_tag
def all_games() -> list[GameSpec]:
    return list(SPECS.values())


@register.filter
def game_template(game: str, name: str) -> str:
    """For an ``include``: ``session.game|game_template:"table.html#tips"``."""
    return SPECS[game].template(name)


@register.filter
def level_name(level: str) -> str:
    return in_words(LEVEL_NAMES.get(level, level))
