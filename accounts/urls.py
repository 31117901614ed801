from django.urls import path

from accounts import views

urlpatterns = [
    path("profile/", views.profile, name="profile"),
    path("data.json", views.download_data, name="download_data"),
    path("delete/", views.delete, name="delete_account"),
    path("invited/<str:token>/", views.invited, name="invited"),
]
