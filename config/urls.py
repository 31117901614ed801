from django.contrib import admin
from django.urls import include, path

from config import views
from config.script_words import script_words

handler400 = views.bad_request

urlpatterns = [
    path("", views.front, name="front"),
    path("healthz", views.health, name="health"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("words.js", script_words, name="script_words"),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("sheets/", include("games.scorekeeper.urls")),
    path("", include("leagues.urls")),
    path("", include("games.urls")),
]
