from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ("leagues", "0008_owner_left_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="encoding",
            field=models.CharField(blank=True, help_text="That its preview read it in.", max_length=20),
        ),
    ]
