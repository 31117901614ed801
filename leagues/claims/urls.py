from django.urls import path

from leagues.claims import views

urlpatterns = [
    path("leagues/<slug:slug>/names/", views.names, name="names"),
    path("leagues/<slug:slug>/names/<int:pk>/renew/", views.renew, name="renew_claim"),
    path("leagues/<slug:slug>/merge/", views.merge, name="merge_members"),
    path("claim/<slug:token>/", views.claim, name="claim"),
]
