from django.urls import path

from leagues.importing import views

urlpatterns = [
    path("", views.imports, name="imports"),
    path("uploads/<int:pk>/", views.preview, name="upload"),
    path("<int:pk>/undo/", views.undo, name="undo_import"),
]
