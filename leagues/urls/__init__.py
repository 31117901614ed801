from django.urls import include, path

from leagues.urls import carriers, notices, plans, recaps, seasons, sittings
from leagues.views import (
    announcements,
    archiving,
    crests,
    daily,
    dashboards,
    join_requests,
    joining,
    leagues,
    members,
    players,
    results,
    settings,
)

FEATURES = (carriers, notices, plans, recaps, seasons, sittings)

_announcements = [
    path("", announcements.announcement_list, name="league_announcements"),
    path("new/", announcements.announce, name="league_announce"),
    path("<int:pk>/", announcements.announcement, name="league_announcement"),
    path("<int:pk>/edit/", announcements.rewrite, name="league_rewrite_announcement"),
    path("<int:pk>/pin/", announcements.pin, name="league_pin_announcement"),
    path("<int:pk>/delete/", announcements.delete, name="league_delete_announcement"),
]

one_league = [
    *(each for feature in FEATURES for each in feature.one_league),
    path("", leagues.home, name="league"),
    path("tables/<slug:game>/", leagues.open_table, name="league_open_table"),
    *(
        path(f"{name}/", dashboards.dashboard, {"name": name}, name=f"league_{name}")
        for name in dashboards.PAGES
    ),
    *(
        path(f"{name}.csv", dashboards.download, {"name": name}, name=f"league_{name}_csv")
        for name in dashboards.DOWNLOADS
    ),
    path("results/<int:pk>/", results.league_result, name="league_verdict"),
    path("results/<int:pk>/ruling/", results.ruling, name="league_ruling"),
    path("results/<int:pk>/approve/", results.approval, name="league_approve"),
    path("daily/", daily.board, name="league_daily"),
    path("daily/<day:day>/", daily.board, name="league_daily"),
    path("join/", joining.join, name="league_join"),
    path("join/take-back/", join_requests.take_back, name="league_take_back_request"),
    path("requests/<int:player_id>/admit/", join_requests.admit, name="league_admit"),
    path("requests/<int:player_id>/decline/", join_requests.decline, name="league_decline"),
    path("leave/", joining.leave, name="league_leave"),
    path("invitations/", joining.invite, name="league_invite"),
    path("invitations/<int:pk>/revoke/", joining.revoke, name="league_revoke"),
    path("members/", members.member_list, name="league_members"),
    path("members/<int:player_id>/remove/", members.remove, name="league_remove"),
    path("members/<int:player_id>/lift-ban/", members.lift_ban, name="league_lift_ban"),
    path("members/<int:player_id>/role/", members.set_role, name="league_set_role"),
    path("members/<int:player_id>/restore/", members.restore, name="league_restore"),
    path("take-over/", members.take_over, name="league_take_over"),
    path("settings/", settings.settings, name="league_settings"),
    path("archive/", archiving.archive, name="league_archive"),
    path("reopen/", archiving.reopen, name="league_reopen"),
    path("delete/", archiving.delete, name="league_delete"),
    path("bring-back/", archiving.bring_back, name="league_bring_back"),
    path("announcements/", include(_announcements)),
    path("crest/", crests.change, name="league_crest"),
    path("rules/<slug:game>/", settings.table_rules, name="league_table_rules"),
]

urlpatterns = [
    *(each for feature in FEATURES for each in feature.site),
    path("leagues/", leagues.browse, name="leagues"),
    path("leagues/new/", leagues.create, name="new_league"),
    path("sessions/<int:session_id>/new-league/", leagues.create, name="league_from_table"),
    path("leagues/<slug:slug>/", include(one_league)),
    path("leagues/<slug:slug>/imports/", include("leagues.importing.urls")),
    path("", include("leagues.claims.urls")),
    path("invitations/<slug:token>/", joining.accept, name="invitation"),
    path("players/<int:pk>/", players.dashboard, name="player"),
    path("players/<int:pk>/sessions/", players.sessions, name="player_sessions"),
]
