from django.apps.registry import Apps
from django.db import migrations, models


def date_lost_owners(apps: Apps, schema_editor: object) -> None:
    """A departure does not say who was the owner, so the latest deleted account stands for them."""
    for league in apps.get_model("leagues", "League").objects.exclude(club__memberships__role="owner"):
        deletions = league.departures.filter(player__kind="deleted")
        league.owner_left_at = deletions.aggregate(last=models.Max("left_at"))["last"]
        league.save(update_fields=["owner_left_at"])


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0007_earlier_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="owner_left_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When an owner with no heir last deleted their account.",
                null=True,
            ),
        ),
        migrations.RunPython(date_lost_owners, migrations.RunPython.noop),
    ]
