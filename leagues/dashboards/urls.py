from django.urls import path

from leagues.views import players

urlpatterns = [
    path("<int:pk>/", players.dashboard, name="player"),
    path("<int:pk>/sessions/", players.sessions, name="player_sessions"),
]
