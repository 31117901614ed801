import pytest
import yaml

from tests.hosting.checkout import DEPLOY
from tests.hosting.settings_in_the_code import settings_in, settings_in_the_code


@pytest.mark.parametrize("service", ["web", "worker"])
def test_the_compose_file_names_every_setting_and_no_other(service):
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    assert set(services[service]["environment"]) == settings_in_the_code()


def test_a_new_setting_is_found_however_it_is_read():
    source = """
flag("CARDNIGHT_LOUD")
os.environ.get("SENTRY_DSN", "")
os.environ["BUCKET"]
os.getenv("REGION")
print("Set CARDNIGHT_QUIET to stop this.")
"""
    assert settings_in(source) == {"CARDNIGHT_LOUD", "SENTRY_DSN", "BUCKET", "REGION"}
