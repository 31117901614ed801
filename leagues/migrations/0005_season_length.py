from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from django.apps.registry import Apps
from django.db import migrations, models

LENGTHS = [
    *((f"P{n}W", f"{n} week{'s' * (n > 1)}") for n in range(1, 27)),
    *((f"P{n}M", f"{n} month{'s' * (n > 1)}") for n in range(1, 13)),
]


def keep_each_leagues_rhythm(apps: Apps, schema_editor: object) -> None:
    """That of its latest season of whole months or weeks. Any other was cut short or stretched."""
    for league in apps.get_model("leagues", "League").objects.all():
        seasons = league.seasons.filter(renews=True).order_by("-starts_on")
        lengths = (length_of(season.starts_on, season.ends_on) for season in seasons)
        if length := next((each for each in lengths if each in dict(LENGTHS)), None):
            league.season_length = length
            league.save(update_fields=["season_length"])


def length_of(first_day: date, last_day: date) -> str | None:
    after = last_day + timedelta(days=1)
    apart, (weeks, odd_days) = relativedelta(after, first_day), divmod((after - first_day).days, 7)
    if not apart.days:
        return f"P{12 * apart.years + apart.months}M"
    return None if odd_days else f"P{weeks}W"


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0004_held_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="season_length",
            field=models.CharField(choices=LENGTHS, default="P3M", max_length=4),
        ),
        migrations.RunPython(keep_each_leagues_rhythm, migrations.RunPython.noop),
    ]
