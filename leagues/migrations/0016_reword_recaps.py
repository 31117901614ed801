from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def outdate_told_recaps(apps: Apps, schema_editor: object) -> None:
    """Their notices hold words that no catalogue has. The worker rewords them, sending nothing."""
    in_inboxes = timezone.now() - timedelta(days=60)
    apps.get_model("leagues", "Recap").objects.filter(announced_at__gt=in_inboxes).update(
        version=None
    )


class Migration(migrations.Migration):
    dependencies = [("leagues", "0015_languages")]

    operations = [migrations.RunPython(outdate_told_recaps, migrations.RunPython.noop)]
