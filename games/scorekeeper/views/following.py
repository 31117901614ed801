"""The sheet, on a phone or the big screen. Both ask for it again until its version changes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import GameSession
from games.scorekeeper.access import visit_sheet
from games.scorekeeper.games import PAPER_GAMES
from games.scorekeeper.sheet import Sheet


@require_safe
@never_cache
def show(request: HttpRequest, pk: int, template: str) -> HttpResponse:
    visit = visit_sheet(request, pk)
    if (seen := request.GET.get("seen")) == str(visit.session.score_sheet.version):
        return HttpResponse(status=204)
    context = sheet_context(visit.session) | {"visit": visit}
    return render(request, template if seen is None else f"{template}#sheet", context)


def sheet_context(session: GameSession) -> dict[str, Any]:
    sheet = Sheet.read(session)
    briefing = PAPER_GAMES[session.game].briefing(sheet)
    return briefing | {
        "session": session,
        "sheet": sheet,
        "lines": [(seat, None) for seat in briefing["order"]],
        "family_friendly": session.club is not None and session.club.family_friendly,
        "board_template": f"scorekeeper/{session.game}/board.html",
        "entry_template": f"scorekeeper/{session.game}/entry.html",
    }
