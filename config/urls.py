from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

from config import views
from config.script_words import script_words
from config.status import full_disk
from config.status.views import monitor, status

handler400 = views.bad_request
handler500 = views.server_error

urlpatterns = [
    path("", views.front, name="front"),
    path("healthz", views.health, name="health"),
    path("statusz", monitor, name="monitor"),
    path("status/", status, name="status"),
    path("disk-full/", TemplateView.as_view(template_name=full_disk.TEMPLATE), name="disk_full"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("words.js", script_words, name="script_words"),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("sheets/", include("games.scorekeeper.urls")),
    path("", include("leagues.urls")),
    path("", include("games.urls")),
]
