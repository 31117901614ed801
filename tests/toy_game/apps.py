from django.apps import AppConfig


class ToyGameConfig(AppConfig):
    name = "tests.toy_game"

    def ready(self):
        from games.registry import register
        from tests.toy_game.spec import HIGH_CARD

        register(HIGH_CARD)
