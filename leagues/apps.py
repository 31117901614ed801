from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from django.db.models.signals import post_save

        from accounts.deletion import player_deleting
        from accounts.merging import players_merging
        from games.signals import session_ended, sheet_result_changing
        from leagues.actions.approval import review_score_sheet
        from leagues.claims.imported_names import hand_over_imported_names
        from leagues.deletion import leave_leagues
        from leagues.merging import hand_over_leagues
        from leagues.renaming import after_saving_player
        from leagues.tasks import queue_result

        players_merging.connect(hand_over_leagues)
        players_merging.connect(hand_over_imported_names)
        player_deleting.connect(leave_leagues)
        post_save.connect(after_saving_player, "accounts.Player")
        session_ended.connect(queue_result)
        sheet_result_changing.connect(review_score_sheet)
