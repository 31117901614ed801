"""A host's last rules, with which their next table for friends opens.

They are kept with the player. Sessions could not tell who chose them: hosting passes on, a rematch
copies its table, and a game against bots looks like any other.
"""

from dataclasses import asdict, replace
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction

from accounts.models import Player
from games.models import GameSession
from games.registry import SPECS
from games.rules.errors import Refused
from games.rules.messages import Message
from games.tables import Setup

_OPENED_WITH = "opened_with"


class Offer(NamedTuple):
    key: str
    label: str
    setup: Setup


@transaction.atomic
def remember(host: Player, game: str, setup: Setup, *, typed: bool) -> None:
    """The group's own words are taken away only by hand, at a table that was given them."""
    row = Player.objects.select_for_update(no_key=True).filter(pk=host.pk)
    settings = row.get().table_settings
    options = setup.options
    if setup.listed or not typed:
        private, earlier = SPECS[game].setup_form.private_options, Setup(**settings.get(game, {}))
        options = {
            name: kept for name, kept in earlier.options.items() if name in private
        } | options
    settings[game] = asdict(replace(setup, options=options, listed=False))
    row.update(table_settings=settings)


def last_setup(host: Player, game: str, *, listed: bool) -> Setup:
    setup = Setup(**host.table_settings.get(game, {}))
    private = SPECS[game].setup_form.private_options if listed else ()
    options = {name: value for name, value in setup.options.items() if name not in private}
    return replace(setup, options=options, listed=listed)


def note_opening(browser: SessionBase, session: GameSession) -> None:
    """Lets this browser's page of the new table say so, if its rules are not the usual ones."""
    setup, describe = Setup.of_session(session), SPECS[session.game].setup_form.describe
    if [*describe(setup)] != [*describe(_with_same_company(Setup(), session))]:
        browser[_OPENED_WITH] = {"code": session.code, "setup": asdict(setup)}


def offers_at(browser: SessionBase, session: GameSession) -> list[Offer]:
    """What the table opened with and the usual game, so that either tap undoes the other."""
    opening = browser.get(_OPENED_WITH)
    if session.started_at or not opening or opening["code"] != session.code:
        return []
    last = _with_same_company(Setup(**opening["setup"]), session)
    return [Offer("last", Message("My last rules"), last), _usual(session)]


def take(browser: SessionBase, session: GameSession, key: str) -> Setup:
    for offer in (_usual(session), *offers_at(browser, session)):
        if offer.key == key:
            return offer.setup
    raise Refused("Those rules are no longer on offer. Reload the page.")


def _usual(session: GameSession) -> Offer:
    label = SPECS[session.game].setup_form.usual_rules
    return Offer("usual", label, _with_same_company(Setup(), session))


def _with_same_company(setup: Setup, session: GameSession) -> Setup:
    """A change of rules lets no strangers in, and brings no drinks back."""
    return replace(setup, listed=session.listed, family_friendly=session.family_friendly)
