"""The ``cardnight`` command: a few commands of our own, and all of Django's."""

import os
import sys
from importlib import import_module
from importlib.metadata import version

from config import environment
from config.environment import SetupError
from games import disk

OWN_COMMANDS = {
    "serve": "run the site",
    "doctor": "check the site, and say what to do",
    "backup": "save all the data in one file",
    "restore": "bring a backup back",
    "replay": "check game records, and tell them in words",
    "simulate": "play bots against each other",
}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        if name in OWN_COMMANDS:
            sys.exit(import_module(f"config.commands.{name}").main(sys.argv[2:]))
        if name in ("--version", "version"):
            print("cardnight", version("cardnight"))
        else:
            _run_django_command(name)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python flushes the closed pipe once more on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        folder = environment.data_path()
        if disk.is_full(folder) and disk.is_to_blame(error, folder):
            sys.exit(f"cardnight: the disk that holds {folder} is full. Free some space on it.")
        if isinstance(error, SetupError):
            sys.exit(f"cardnight: {error}")
        raise


def _run_django_command(name: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if name == "runserver":
        os.environ.setdefault("CARDNIGHT_DEBUG", "1")
    if name in ("help", "--help", "-h") and len(sys.argv) <= 2:
        print("Card Night's own commands, each with --help:\n")
        print("\n".join(f"    {name:10}{about}" for name, about in OWN_COMMANDS.items()))

    environment.writable_data_folder()

    from django.core.management import execute_from_command_line

    command = name if name.startswith("-") else name.replace("-", "_")
    execute_from_command_line([sys.argv[0], command, *sys.argv[2:]])
