from typing import Any

from django.urls import include, path, re_path

from games.live.consumer import TableConsumer
from games.views import (
    awards,
    cards,
    finding,
    opening,
    pairing,
    rules,
    sessions,
    settings,
    table,
    television,
)

urlpatterns = [
    path("cards.svg", cards.deck, name="deck"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
    path("play/<slug:game>/", opening.play_with_bots, name="play"),
    path("tables/new/", opening.new_table, name="new_table"),
    path("join/", finding.join, name="join"),
    path("tv/", television.television, name="television"),
    path("televisions/", pairing.screens, name="screens"),
    path("sheets/<int:pk>/televisions/", pairing.sheet_screens, name="sheet_screens"),
    path("t/<slug:code>/", table.table, name="table"),
    path("t/<slug:code>/screen/", table.big_screen, name="big_screen"),
    path("t/<slug:code>/televisions/", pairing.table_screens, name="table_screens"),
    path("t/<slug:code>/awards/", awards.awards, name="table_awards"),
    path("t/<slug:code>/afterwards/", table.afterwards, name="afterwards"),
    path("t/<slug:code>/rematch/", opening.rematch, name="rematch"),
    path("t/<slug:code>/rules/", rules.table_rules, name="table_rules"),
    path("t/<slug:code>/setup/", settings.setup, name="table_setup"),
    path("t/<slug:code>/preferences/", settings.preferences, name="table_preferences"),
    path("sessions/<int:pk>/", sessions.dashboard, name="session"),
    path("sessions/<int:pk>/rounds/<int:number>/", sessions.replay, name="replay"),
    path("sessions/<int:pk>/record.json", sessions.download, name="record"),
    path("", include("games.anyone.urls")),
    path("", include("games.coach.urls")),
    path("daily/", include("games.daily.urls")),
]

_consumer: Any = TableConsumer.as_asgi()
socket_patterns: list[Any] = [
    path("ws/t/<slug:code>/", _consumer),
    path("ws/t/<slug:code>/screen/", _consumer, {"big_screen": True}),
    path("ws/t/<slug:code>/paired/", _consumer, {"paired": True}),
    # With no route, Channels would raise. No table has this code, so the socket is refused.
    re_path("", _consumer, {"code": "-"}),
]
