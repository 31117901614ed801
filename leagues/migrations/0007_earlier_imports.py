import json
import zlib

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def name_the_encodings(apps: Apps, schema_editor: object) -> None:
    """An upload said only whether Windows-1252 had been assumed."""
    for upload in apps.get_model("leagues", "Upload").objects.iterator(chunk_size=1):
        sheets = json.loads(zlib.decompress(upload.content))
        if any(sheet["encoding_assumed"] for sheet in sheets):
            upload.encoding = "cp1252"
            upload.save(update_fields=["encoding"])


def spare_merged_members(apps: Apps, schema_editor: object) -> None:
    """A member who joined before the import that made them has been merged with an older one."""
    names = apps.get_model("leagues", "ImportedName").objects.filter(was_new=True)
    names.filter(player__memberships__joined_at__lt=F("source__created_at")).update(was_new=False)


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0006_corrected_imports"),
    ]

    operations = [
        migrations.RunPython(name_the_encodings, migrations.RunPython.noop),
        migrations.RunPython(spare_merged_members, migrations.RunPython.noop),
    ]
