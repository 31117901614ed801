"""Django's command, which here also finds each ``Message`` and each refusal."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.commands import makemessages

from games.rules.errors import Refused

_MESSAGES = ("Message", "plural:1,2", "in_context:1c,2")
_NOT_READ_BY_PLAYERS = ("tests", "migrations", "vendor")


class Command(makemessages.Command):
    # A guess from a similar sentence is worse than a gap, which the tests name.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        # A kind of refusal is known once its module is imported, and the routes reach them all.
        import_module(settings.ROOT_URLCONF)
        keywords = [*_MESSAGES, *(kind.__name__ for kind in _kinds(Refused))]
        self.xgettext_options = [*self.xgettext_options, *(f"--keyword={k}" for k in keywords)]
        options["ignore_patterns"] = [*options["ignore_patterns"], *_NOT_READ_BY_PLAYERS]
        # Line numbers would change every catalogue with every edit.
        options |= {"add_location": "file", "no_wrap": True, "no_obsolete": True}
        super().handle(*args, **options)


def _kinds(refusal: type[Refused]) -> Iterator[type[Refused]]:
    yield refusal
    for kind in refusal.__subclasses__():
        yield from _kinds(kind)
