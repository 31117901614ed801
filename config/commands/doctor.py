"""``cardnight doctor``: the status page's checks, with or without a running server."""

import argparse
import os
import sys
import textwrap
from typing import TYPE_CHECKING

import django
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from config.environment import SetupError

if TYPE_CHECKING:
    from config.status.findings import Finding

WIDTH, INDENT = 100, " " * 24


def main(arguments: list[str]) -> int:
    about = "Check the site, and say what to do. The exit status is 1 if a check is bad."
    parser = argparse.ArgumentParser("cardnight doctor", description=about)
    parser.add_argument("--mail", metavar="ADDRESS", help="send a test message there first")
    options = parser.parse_args(arguments)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()

    from config.status.findings import Level
    from config.status.report import full_report

    is_well = options.mail is None or _send_test(options.mail)
    for check, finding in full_report():
        _show(check.title, finding)
        is_well &= finding.level is not Level.BAD
    return 0 if is_well else 1


def _send_test(address: str) -> bool:
    from config.status.mail import send_test
    from games.rules.errors import Refused

    try:
        validate_email(address)
        send_test(address)
    except ValidationError as error:
        raise SetupError(f"{address} is not an email address.") from error
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return False
    print(f"The mail server took a message for {address}. See that it arrives.\n")
    return True


def _show(title: str, finding: "Finding") -> None:
    _print_wrapped(finding.summary, f"{finding.level.upper():9}{title:15}")
    if finding.advice:
        _print_wrapped(finding.advice)
    for entry in finding.entries:
        times = f" ({entry.times} times)" if entry.times > 1 else ""
        _print_wrapped(f"{entry.at:%Y-%m-%d %H:%M} UTC {entry.summary}{times}")
        if entry.traceback:
            _print_wrapped(entry.traceback.splitlines()[-1], f"{INDENT}  ")


def _print_wrapped(text: str, start: str = INDENT) -> None:
    wrapper = textwrap.TextWrapper(
        WIDTH, start, " " * len(start), break_long_words=False, break_on_hyphens=False
    )
    print(wrapper.fill(text.replace("\N{NO-BREAK SPACE}", " ")))
