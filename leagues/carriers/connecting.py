"""Connecting a league to a group chat, and ending that."""

from typing import Any

from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from accounts.languages import language_name, offered, or_default
from games.refusals import AlreadyDone
from games.rules.errors import Refused
from leagues.models import GroupChat, League


@sensitive_variables()
def connect_chat(
    league: League, service: str, language: str, token: str, chat_id: str = ""
) -> None:
    """In place of any other of that service, whose language and waiting notices then come here."""
    values = {
        "token": token,
        "chat_id": chat_id,
        "connected_at": timezone.now(),
        "is_revoked": False,
    }
    league.group_chats.update_or_create(
        service=service, defaults=values, create_defaults=values | {"language": language}
    )


def set_chat_language(league: League, service: str, language: str) -> None:
    if not offered(language):
        raise Refused("Pick one of these languages.")
    if not league.group_chats.filter(service=service).update(language=language):
        raise Refused("That group chat has been removed already.")


def remove_chat(league: League, service: str, seen: str) -> None:
    """``seen`` is when the chat that the organiser was shown had been connected."""
    chat = league.group_chats.filter(service=service).first()
    if chat is None:
        raise AlreadyDone("That group chat has been removed already.")
    if chat.connected_at.isoformat() != seen:
        raise Refused("That group chat has been replaced meanwhile, so it was not removed.")
    league.group_chats.filter(pk=chat.pk, connected_at=chat.connected_at).delete()


def chat_services(league: League) -> list[dict[str, Any]]:
    """Those that are connected come first. No template is given an address."""
    rows = league.group_chats.values("service", "connected_at", "is_revoked", "language")
    chats = {row["service"]: {**row, **_language(row["language"])} for row in rows}
    services = sorted(GroupChat.Service, key=lambda service: service not in chats)
    return [{"key": s.value, "name": s.label, **chats.get(s, {})} for s in services]


def _language(stored: str) -> dict[str, str]:
    return {"language": or_default(stored), "language_name": language_name(stored)}
