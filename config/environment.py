"""What the settings read from the machine: the data folder, the secret key and the addresses."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
from platformdirs import user_data_path


class SetupError(Exception):
    """Card Night cannot start, for a reason that fits on one line."""


def flag(name: str, default: bool = False) -> bool:
    if not (value := os.environ.get(name)):
        return default
    return value.lower() in ("1", "true", "yes", "on")


def data_path() -> Path:
    chosen = os.environ.get("CARDNIGHT_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("cardnight", False)


def data_folder() -> Path:
    """Made if need be. It may be read-only, which is enough for a backup."""
    with _writing_to(folder := data_path()):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def writable_data_folder(room: int = 0) -> Path:
    """Tries it, since neither permissions nor free space tell of a quota or a read-only mount."""
    folder = data_folder()
    with _writing_to(folder), tempfile.TemporaryFile(dir=folder) as trial:
        trial.write(bytes(room))
    return folder


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(
            f"cannot write to the data folder {folder} ({error.strerror}). "
            "Set CARDNIGHT_DATA_DIR to a folder that you can write to."
        ) from error


def secret_key(folder: Path) -> str:
    if key := os.environ.get("CARDNIGHT_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        return path.read_text().strip()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise SetupError(f"cannot read {path} ({error.strerror}).") from error
    # A link either appears whole or fails, so two first starts agree on one key.
    with _writing_to(folder), tempfile.NamedTemporaryFile("w", dir=folder) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
    return path.read_text().strip()


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (text := os.environ.get(name)):
        return None
    with suppress(ValueError):
        url = urlsplit(text)
        if url.scheme in schemes and url.hostname and url.port != 0 and not url.path.strip("/"):
            return url
    raise SetupError(f"{name} must look like {example}")


def public_url() -> SplitResult | None:
    return _url("CARDNIGHT_URL", ("http", "https"), "https://cards.example.org")


def host_names() -> list[str]:
    """Django compares names alone, so a scheme or a port would keep an entry from matching."""
    entries = os.environ.get("CARDNIGHT_HOSTS", "").replace(",", " ").split()
    if url := public_url():
        entries.append(url.netloc)
    names = map(_host_name, entries)
    return [f"[{name}]" if ":" in name else name for name in names]


def _host_name(entry: str) -> str:
    with suppress(ValueError):
        return str(IPv6Address(entry))
    with suppress(ValueError):
        if name := urlsplit(entry if "//" in entry else f"//{entry}").hostname:
            return name.removesuffix(".")
    raise SetupError("CARDNIGHT_HOSTS must look like cards.example.org,192.168.1.20")


def smtp_server() -> dict[str, Any] | None:
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    url = _url("CARDNIGHT_SMTP_URL", tuple(ports), "smtp+tls://user:password@mail.example.org")
    if url is None:
        return None
    return {
        "host": url.hostname,
        "port": url.port or ports[url.scheme],
        "user": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "security": url.scheme.partition("+")[2],
    }


def notice_hosts() -> list[str]:
    """As origins, which use HTTPS unless an entry says otherwise."""
    entries = os.environ.get("CARDNIGHT_NOTICE_HOSTS", "").replace(",", " ").split()
    return [_origin(entry if "//" in entry else f"https://{entry}") for entry in entries]


def _origin(text: str) -> str:
    usual_ports = {"http": 80, "https": 443}
    with suppress(ValueError):
        url = urlsplit(text.lower())
        is_bare = url.geturl().rstrip("/") == f"{url.scheme}://{url.netloc}"
        is_host = re.fullmatch(r"[a-z0-9.-]+(:[0-9]+)?", url.netloc) and url.port != 0
        if url.scheme in usual_ports and is_bare and is_host:
            return f"{url.scheme}://{url.netloc}".removesuffix(f":{usual_ports[url.scheme]}")
    raise SetupError("CARDNIGHT_NOTICE_HOSTS must look like push.example.org,http://10.0.0.5:8081")


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [*map(ip_network, os.environ.get("CARDNIGHT_PROXIES", "").replace(",", " ").split())]
    except ValueError as error:
        raise SetupError("CARDNIGHT_PROXIES must look like 127.0.0.1,10.0.0.0/8") from error


def pace() -> float:
    with suppress(ValueError):
        if 0 < (chosen := float(os.environ.get("CARDNIGHT_PACE") or 1)) <= 100:
            return chosen
    raise SetupError("CARDNIGHT_PACE must be a number above 0, and at most 100.")


def postgresql() -> dict[str, Any] | None:
    if not (url := os.environ.get("DATABASE_URL")):
        return None
    with suppress(ValueError):
        database = dict(dj_database_url.parse(url, conn_health_checks=True))
        if database["ENGINE"] == "django.db.backends.postgresql" and database["NAME"]:
            _require_extra("DATABASE_URL", "psycopg_pool")
            return database
    raise SetupError("DATABASE_URL must look like postgres://user:password@host/cardnight")


def redis_url() -> str:
    if not (url := os.environ.get("REDIS_URL", "")):
        return ""
    if not url.startswith(("redis://", "rediss://")):
        raise SetupError("REDIS_URL must look like redis://host:6379/0")
    if not os.environ.get("DATABASE_URL"):
        raise SetupError("REDIS_URL needs DATABASE_URL too: several processes share PostgreSQL.")
    for module in ("redis", "channels_redis", "cattrs"):
        _require_extra("REDIS_URL", module)
    return url


def channel_layer(url: str, secret: str) -> dict[str, Any]:
    """The pub/sub layer, since the other one drops idle connections and raises on a restart."""
    from redis.asyncio.retry import Retry
    from redis.backoff import NoBackoff

    host = {
        "address": url,
        "socket_timeout": 3,
        "socket_connect_timeout": 3,
        # A connection that mended itself would hide what it had missed.
        "retry": Retry(NoBackoff(), 0, supported_errors=()),
    }
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [host],
            "prefix": "cardnight",
            "symmetric_encryption_keys": [secret],
            # msgpack fails on what a browser can send: half a surrogate pair, or a huge number.
            "serializer_format": "json",
        },
    }


def _require_extra(setting: str, module: str) -> None:
    if find_spec(module) is None:
        raise SetupError(f"{setting} needs the extra “scaled”: pip install '.[scaled]'")
