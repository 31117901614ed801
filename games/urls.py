from typing import Any

from django.urls import path

from games.views import cards

urlpatterns = [path("cards.svg", cards.deck, name="deck")]
socket_patterns: list[Any] = []
