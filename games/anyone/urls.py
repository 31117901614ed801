from django.urls import path

from games.anyone import views

urlpatterns = [path("play/<slug:game>/anyone/", views.play_with_anyone, name="play_with_anyone")]
