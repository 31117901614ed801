"""What the settings read from the machine: the data folder, the secret key and the addresses."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from platformdirs import user_data_path


class SetupError(Exception):
    """Card Night cannot start, for a reason that fits on one line."""


def flag(name: str) -> bool:
    return os.environ.get(name, "").lower() in ("1", "true", "yes", "on")


def data_folder() -> Path:
    chosen = os.environ.get("CARDNIGHT_DATA_DIR")
    folder = Path(chosen).expanduser().absolute() if chosen else user_data_path("cardnight", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(
            f"cannot write to the data folder {folder} ({error.strerror}). "
            "Set CARDNIGHT_DATA_DIR to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if key := os.environ.get("CARDNIGHT_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    if not path.exists():
        # A link either appears whole or fails, so two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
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
