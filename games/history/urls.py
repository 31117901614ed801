from django.urls import path

from games.history import views

urlpatterns = [
    path("<int:pk>/", views.dashboard, name="session"),
    path("<int:pk>/rounds/<int:number>/", views.replay, name="replay"),
    path("<int:pk>/record.json", views.download, name="record"),
]
