"""Why a bot prefers a move."""

from enum import Enum
from typing import NamedTuple

from games.rules.messages import Message


class Reason(NamedTuple):
    point: Enum
    """What kind of reason it is. Two mistakes with one point teach one lesson."""
    words: Message
