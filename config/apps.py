from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Tasks are queued on whichever Celery app was made last, so ours must exist by now.
        import config.celery
        import config.checks  # noqa: F401
