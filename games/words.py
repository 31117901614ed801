"""Puts messages into a reader's language, through Django's gettext."""

from functools import cache, lru_cache, partial
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.functional import lazy
from django_stubs_ext import StrPromise

from games.rules.cards import RANK_LETTERS, RANKS
from games.rules.errors import Refused
from games.rules.messages import Code, Message, Translate, as_message


def in_words(said: str | Refused, language: str | None = None) -> str:
    """In the language of the request, unless one is given. Other text is left as it is."""
    message: str = said.message if isinstance(said, Refused) else as_message(said)
    if not isinstance(message, Message):
        return message
    return message.render(_catalogue(language or current_language()))


def in_words_later(message: str) -> StrPromise:
    """For a form's labels and the like, which are made before any request."""
    words: StrPromise = _lazily(message)
    return words


_lazily: Any = lazy(in_words, str)


@cache
def card_letters(language: str) -> tuple[str, ...]:
    """What this language's packs print in the corner of each rank, from the ace up."""
    return tuple(in_words(RANK_LETTERS[rank], language) for rank in RANKS)


def current_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


@cache
def _catalogue(language: str) -> Translate:
    """It keeps its answers: switching Django's language costs more than all of a move's words."""
    return lru_cache(maxsize=4096)(partial(_look_up, language))


def _look_up(language: str, code: Code, count: int | None) -> str:
    with translation.override(language):
        if count is not None:
            return translation.ngettext(code.text, code.plural, count)
        if code.context:
            return translation.pgettext(code.context, code.text)
        return translation.gettext(code.text)
