from django.urls import path

from games.coach import views

urlpatterns = [
    path("learn/<slug:game>/", views.learn, name="learn"),
    path(
        "sessions/<int:pk>/rounds/<int:number>/from/<int:move>/",
        views.play_from_here,
        name="play_from_here",
    ),
    path("t/<slug:code>/again/", views.try_again, name="try_again"),
    path("t/<slug:code>/outcome/", views.outcome, name="drill_outcome"),
]
