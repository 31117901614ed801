from django.urls import path

from accounts import mail_views, views

urlpatterns = [
    path("profile/", views.profile, name="profile"),
    path("language/", views.language, name="language"),
    path("data.json", views.download_data, name="download_data"),
    path("delete/", views.delete, name="delete_account"),
    path("invited/<str:token>/", views.invited, name="invited"),
    # These two take the place of allauth's own.
    path("email/", mail_views.email, name="account_email"),
    path("password/reset/", mail_views.reset_password, name="account_reset_password"),
]
