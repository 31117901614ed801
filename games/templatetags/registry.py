from django import template

from games.registry import SPECS, GameSpec

register = template.Library()


@register.simple_tag
def all_games() -> list[GameSpec]:
    return list(SPECS.values())


@register.filter
def game_template(game: str, name: str) -> str:
    """For an ``include``: ``session.game|game_template:"table.html#tips"``."""
    return SPECS[game].template(name)
