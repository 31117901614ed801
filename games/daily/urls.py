from django.urls import path

from games.daily import views

urlpatterns = [
    path("", views.daily, name="daily"),
    path("<day:day>/", views.one_day, name="daily_day"),
]
