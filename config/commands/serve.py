"""``cardnight serve``: the whole site from one command."""

import argparse
import io
import os
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import django
import segno
from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import connection
from filelock import FileLock, Timeout

from config import environment
from config.environment import SetupError
from config.server import network
from config.server.processes import raise_open_file_limit
from games import disk


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    if not 0 <= options.port <= 65535:
        raise SetupError("a port is a number from 0 to 65535.")
    host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
    environment.writable_data_folder(room=disk.FULL_BELOW_BYTES)
    raise_open_file_limit()
    with ExitStack() as running:
        if not environment.redis_url():
            claim_data_folder(running)
        listener = running.enter_context(network.listen(host, options.port))
        local_url, lan_urls = _choose_addresses(host, listener.getsockname()[1], options.lan)
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
        django.setup()
        _prepare()
        settings.ADDRESS_FILE.write_text(settings.PUBLIC_URL or local_url.removesuffix("/"))
        _start_upkeep(running)
        _run_daphne(listener, _welcome(local_url, lan_urls))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("cardnight serve", description="Run Card Night.")
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--lan", action="store_true", help="let phones on this Wi-Fi join")
    return parser


def claim_data_folder(running: ExitStack) -> None:
    folder = environment.writable_data_folder()
    try:
        running.enter_context(FileLock(folder / "serve.lock", timeout=0))
    except Timeout as error:
        raise SetupError(f"another cardnight serve is using the data in {folder}.") from error


def _choose_addresses(host: str, port: int, lan: bool) -> tuple[str, list[str]]:
    """Tells the settings which addresses are ours. Returns this machine's, and those for phones."""
    everywhere = host in network.EVERY_INTERFACE
    hosts = network.lan_addresses() if everywhere else [f"[{host}]" if ":" in host else host]
    lan_urls = []
    if lan and (public := environment.public_url()):
        lan_urls = [f"{public.scheme}://{public.netloc}"]
    elif lan:
        if not hosts:
            raise SetupError("--lan needs a network, and this machine is on none.")
        lan_urls = [f"http://{name}:{port}" for name in hosts]
        os.environ["CARDNIGHT_URL"] = lan_urls[0]
    os.environ["CARDNIGHT_HOSTS"] = " ".join([os.environ.get("CARDNIGHT_HOSTS", ""), *hosts])
    return f"http://{'127.0.0.1' if everywhere else hosts[0]}:{port}/", lan_urls


def _prepare() -> None:
    from config.celery import app
    from config.schema import migrate_if_needed
    from config.server import broker
    from config.storage import collect_static_files

    migrate_if_needed()
    with FileLock(settings.DATA_DIR / "static.lock"):
        collect_static_files()
    if not settings.REDIS_URL:
        broker.start_empty(app, settings.BROKER_FILE)


def _start_upkeep(running: ExitStack) -> None:
    from config.server.checkpoints import Checkpointer
    from config.server.supervisor import Supervisor

    database = Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None
    if database:
        (checkpointer := Checkpointer(database)).start()
        running.callback(checkpointer.stop)
    (supervisor := Supervisor(database)).start()
    running.callback(supervisor.stop)


def _welcome(local_url: str, lan_urls: list[str]) -> str:
    lines = [f"Card Night is at {local_url}"]
    if lan_urls:
        likeliest, *others = lan_urls
        lines += [f"Phones on this Wi-Fi: {likeliest}/", _qr_code(likeliest)]
        if others:
            lines.append(
                f"If they cannot reach that, try: {'  '.join(f'{url}/' for url in others)}"
            )
            lines.append("To have the tables’ links use one of those, set CARDNIGHT_URL to it.")
    elif settings.PUBLIC_URL:
        lines.append(f"Its public address is {settings.PUBLIC_URL}/")
    lines.append(f"Its data is in {settings.DATA_DIR}")
    if (free := disk.free_bytes(settings.DATA_DIR)) < disk.NEARLY_FULL_BELOW_BYTES:
        lines.append(
            f"That disk is nearly full, with {free / 1024**2:.1f} MB free. Free some space."
        )
    if not get_user_model().objects.filter(is_superuser=True).exists():
        lines.append(f"To make an administrator, run: {sys.argv[0]} createsuperuser")
    connection.close()
    return "\n".join([*lines, "Ctrl-C stops it."])


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    can_draw_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(drawing, border=2, compact=can_draw_blocks)
    return drawing.getvalue()


def _run_daphne(listener: socket.socket, welcome: str) -> None:
    from config.asgi import application
    from config.server.daphne import serve

    serve(application, listener, when_ready=lambda: print(welcome, flush=True))
