"""Each picture is drawn once for what it shows, and kept in a cache that no backup holds."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import partial

from django.conf import settings
from django.core.cache import caches
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.languages import language_name, offered
from accounts.models import Player
from games.freshness.subjects import digest_of
from games.rules.messages import Message
from games.words import current_language, in_words
from leagues.models import League, Season
from leagues.recaps.facts import Facts
from leagues.recaps.pictures import fonts
from leagues.recaps.pictures.posters import draw_poster
from leagues.recaps.pictures.recap import draw_recap
from leagues.recaps.pictures.runs import as_letter, can_write
from leagues.recaps.wording import END_ISOLATE, ISOLATE, isolated, story_of

# Fonts are shared between threads, and a crowd that wants one picture should wait for the first.
_drawing = threading.Lock()


def can_draw(language: str) -> bool:
    """Whether the host has a font for it, going by its own name and by one of its sentences."""
    sample = in_words(Message("No app, and no account needed"), language)
    return can_write(language_name(language) + sample)


@contextmanager
def _legibly() -> Iterator[None]:
    """English is better than a picture whose words are missing."""
    language = offered(current_language())
    with translation.override(
        language if language and can_draw(language) else settings.LANGUAGE_CODE
    ):
        yield


@_legibly()
def recap_picture(league: League, facts: Facts, season: Season | None) -> bytes | None:
    if season and not can_write(season.name):
        season = copy(season)
        season.name = _("the season")
    story = story_of(league, facts, season, _spelling)
    if story is None:
        return None
    draw = partial(draw_recap, replace(story, league=_name_of(league)))
    # With its words, so that a corrected translation is drawn afresh.
    return _drawn_once(draw, story.as_text())


@_legibly()
def league_picture(league: League, line: str) -> bytes:
    return _drawn_once(partial(draw_poster, _name_of(league), in_words(line), league.crest))


@_legibly()
def site_picture(title: str, line: str) -> bytes:
    return _drawn_once(partial(draw_poster, in_words(title), in_words(line), None))


def forget_pictures() -> None:
    caches["pictures"].clear()


def _spelling(player: Player) -> str:
    """Isolated, which keeps it on one line. With no font for their name, they are their face."""
    if can_write(name := in_words(player.name)):
        return f"{ISOLATE}{name}{END_ISOLATE}"
    return as_letter(player.avatar)


def _name_of(league: League) -> str:
    return isolated(league.name) if can_write(league.name) else _("Our league")


def _drawn_once(draw: partial[bytes], words: str = "") -> bytes:
    key = digest_of(draw.args, words, current_language(), fonts.installed())
    if (png := caches["pictures"].get(key)) is None:
        with _drawing:
            png = caches["pictures"].get(key) or _keep(key, draw)
    return bytes(png)


def _keep(key: str, draw: Callable[[], bytes]) -> bytes:
    png = draw()
    # A full disk need not cost the reader their picture.
    with suppress(OSError):
        caches["pictures"].set(key, png)
    return png
