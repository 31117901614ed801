from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.merging import players_merging
        from games.history.tasks import queue_round_stats
        from games.merging import hand_over_history
        from games.review.tasks import queue_reviews
        from games.signals import round_finished

        players_merging.connect(hand_over_history)
        round_finished.connect(queue_round_stats)
        round_finished.connect(queue_reviews)
