"""What Docker Compose would give the containers. Reading its file needs no engine."""

import json
import os
import shutil
import subprocess

import pytest

from tests.hosting.checkout import DEPLOY
from tests.hosting.settings_in_the_code import settings_in_the_code
from tests.hosting.slow.conda import from_conda_forge
from tests.server import require

LEAST = {"DOMAIN": "cards.test", "POSTGRES_PASSWORD": "sesame", "CARDNIGHT_SECRET_KEY": "key"}
SUBNET = "172.28.77.0/24"


@pytest.fixture
def settings_given(tmp_path, tmp_path_factory):
    """The environment of the web containers and the worker, for the contents of ``.env``."""
    compose = from_conda_forge("docker-compose", tmp_path_factory) / "docker-compose"
    shutil.copy(DEPLOY / "compose.yaml", tmp_path)

    def settings_given(dot_env):
        (tmp_path / ".env").write_text("".join(f"{k}='{v}'\n" for k, v in dot_env.items()))
        command = [compose, "config", "--format", "json"]
        printed = subprocess.check_output(command, cwd=tmp_path, env={"HOME": str(tmp_path)})
        services = json.loads(printed)["services"]
        assert services["web"]["environment"] == services["worker"]["environment"]
        return {k: v for k, v in services["web"]["environment"].items() if v is not None}

    return settings_given


def test_every_setting_in_dot_env_reaches_the_containers(settings_given):
    chosen = {name: f"my <{name.lower()}>" for name in settings_in_the_code()}
    assert settings_given(LEAST | chosen) == chosen | {
        "CARDNIGHT_DATA_DIR": "/data",
        "CARDNIGHT_PROXIES": f"{SUBNET} my <cardnight_proxies>",
    }


def test_the_others_keep_card_nights_defaults(settings_given):
    assert settings_given(LEAST) == {
        "CARDNIGHT_URL": "https://cards.test",
        "CARDNIGHT_SECRET_KEY": "key",
        "CARDNIGHT_PROXIES": f"{SUBNET} ",
        "CARDNIGHT_DATA_DIR": "/data",
        "DATABASE_URL": "postgres://cardnight:sesame@postgres/cardnight",
        "REDIS_URL": "redis://redis:6379/0",
    }


@pytest.mark.parametrize("forgotten", LEAST)
def test_compose_names_what_it_cannot_do_without(settings_given, forgotten, capfd):
    with pytest.raises(subprocess.CalledProcessError):
        settings_given({name: value for name, value in LEAST.items() if name != forgotten})
    assert forgotten in capfd.readouterr().err


def test_caddy_reads_the_containers_caddyfile():
    command = [require("caddy", "caddy"), "adapt", "--config", DEPLOY / "Caddyfile"]
    printed = subprocess.check_output(command, env=os.environ | LEAST)
    [server] = json.loads(printed)["apps"]["http"]["servers"].values()
    assert server["routes"][0]["match"] == [{"host": ["cards.test"]}]
