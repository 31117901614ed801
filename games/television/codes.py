"""The television's side of a pairing: getting a code, and a new one when that has expired."""

import secrets
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit, address_of
from games.access.televisions import SESSION_KEY, pairing_of, shown_by
from games.models import Pairing
from games.models.pairings import PAIRING_CODE_LENGTH

CODE_LASTS = timedelta(minutes=10)
CODES = Limit("televisions", 100, 10, _("Too many screens at this address have asked for a code."))


def current_pairing(request: HttpRequest) -> Pairing:
    """This browser's, which either shows something or has a code that is still good."""
    pairing = pairing_of(request.session)
    if pairing and (shown_by(pairing) or not (pairing.confirmed_at or pairing.has_expired)):
        return pairing
    CODES.spend(address_of(request))
    if pairing:
        # Unless someone has confirmed it since it was read.
        Pairing.objects.filter(pk=pairing.pk, confirmed_at=pairing.confirmed_at).delete()
    if SESSION_KEY not in request.session:
        request.session[SESSION_KEY] = secrets.token_hex(16)
    return _with_new_code(request.session[SESSION_KEY])


def _with_new_code(token: str) -> Pairing:
    """Two tabs that ask at once get the same one."""
    while not (pairing := Pairing.objects.filter(token=token).first()):
        code = f"{secrets.randbelow(10**PAIRING_CODE_LENGTH):0{PAIRING_CODE_LENGTH}}"
        expires_at = timezone.now() + CODE_LASTS
        try:
            with transaction.atomic():
                return Pairing.objects.create(token=token, code=code, code_expires_at=expires_at)
        except IntegrityError:
            continue
    return pairing
