"""Filters that name a stored choice in the reader's language."""

from collections.abc import Mapping

from django import template

from games.registry import SPECS
from games.rules.messages import Message
from games.words import in_words
from leagues import labels

register = template.Library()


def _add_filter(name: str, choices: Mapping[str, Message]) -> None:
    register.filter(name, lambda choice: in_words(choices[choice]))


_add_filter("role_label", labels.ROLES)
_add_filter("kind_label", labels.PLAYER_KINDS)
_add_filter("source_label", labels.SOURCES)
_add_filter("status_label", labels.STATUSES)
_add_filter("state_label", labels.RESULT_STATES)
_add_filter("ranking_label", labels.RANKINGS)


@register.filter
def game_label(game: str) -> str:
    return SPECS[game].name
