from datetime import date, timedelta
from statistics import mode

from dateutil.relativedelta import relativedelta
from django.apps.registry import Apps
from django.db import migrations, models

LENGTHS = [
    *((f"P{n}W", f"{n} week{'s' * (n > 1)}") for n in range(1, 27)),
    *((f"P{n}M", f"{n} month{'s' * (n > 1)}") for n in range(1, 13)),
]


def keep_each_leagues_rhythm(apps: Apps, schema_editor: object) -> None:
    """Its usual length, and of two as usual the earlier, since a later season was likelier cut."""
    for league in apps.get_model("leagues", "League").objects.all():
        seasons = league.seasons.filter(renews=True).order_by("starts_on")
        lengths = [length_of(season.starts_on, season.ends_on) for season in seasons]
        if any(lengths):
            league.season_length = mode(filter(None, lengths))
            league.save(update_fields=["season_length"])


def length_of(first_day: date, last_day: date) -> str | None:
    """The nearest on offer, in months if it can be. None is near a day, or near several years."""
    after = last_day + timedelta(days=1)
    if not 7 <= (after - first_day).days <= 400:
        return None
    ends = {f"P{n}M": first_day + relativedelta(months=n) for n in range(1, 13)}
    ends |= {f"P{n}W": first_day + relativedelta(weeks=n) for n in range(1, 27)}
    return min(ends, key=lambda length: abs(ends[length] - after))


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
