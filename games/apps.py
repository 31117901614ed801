from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_out
        from django.db.models.signals import post_delete, post_save

        from accounts.deletion import player_deleting
        from accounts.merging import players_merging
        from games import rechecking, subjects  # noqa: F401 (which registers them)
        from games.abroasta.spec import ABROASTA
        from games.daily import converters, pages  # noqa: F401 (as does this)
        from games.daily.attempts import hand_over_attempts
        from games.deletion import leave_tables
        from games.history.tasks import queue_round_stats
        from games.merging import hand_over_history
        from games.president.spec import PRESIDENT
        from games.registry import register
        from games.review.tasks import queue_reviews
        from games.signals import rounds_finished
        from games.television.ending import connect_signals

        register(PRESIDENT)
        register(ABROASTA)
        players_merging.connect(hand_over_attempts)
        players_merging.connect(hand_over_history)
        player_deleting.connect(leave_tables)
        rounds_finished.connect(queue_round_stats)
        rounds_finished.connect(queue_reviews)
        user_logged_out.connect(rechecking.after_logging_out)
        post_save.connect(rechecking.after_saving_player, "accounts.Player")
        post_save.connect(rechecking.after_saving_club, "games.Club")
        for change in (post_save, post_delete):
            change.connect(rechecking.after_changing_membership, "games.Membership")
        connect_signals()
