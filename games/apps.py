from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.merging import players_merging
        from games.merging import hand_over_history

        players_merging.connect(hand_over_history)
