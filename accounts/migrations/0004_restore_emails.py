from django.apps.registry import Apps
from django.db import migrations


def restore_emails(apps: Apps, schema_editor: object) -> None:
    """Changing an address used to blank the player's, and leave the new one in allauth's list."""
    players = apps.get_model("accounts", "Player").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    for address in list(addresses.filter(user__email="").order_by("-pk")):
        if not players.filter(email__iexact=address.email).exists():
            players.filter(pk=address.user_id, email="").update(email=address.email)


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0003_receipts"),
    ]

    operations = [migrations.RunPython(restore_emails, migrations.RunPython.noop)]
