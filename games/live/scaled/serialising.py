"""Turns what crosses between processes into plain data and back, by its type annotations.

So a new command, or a new field in one, needs nothing here.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, get_args

from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from accounts.names import name_of_player
from games.access.people import Person
from games.live.commands import Command
from games.live.scaled.protocol import Payload
from games.rules.cards import Card, parse_card
from games.rules.errors import Refused
from games.rules.messages import dump_message, parse_message

_T = TypeVar("_T")


def dump(value: object) -> Any:
    return _converter.unstructure(value)


def parse(data: Any, kind: type[_T]) -> _T:
    return _converter.structure(data, kind)


def _name_of(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


def _with_subclasses(*kinds: type) -> Iterator[type]:
    for kind in kinds:
        yield kind
        yield from _with_subclasses(*kind.__subclasses__())


@cache
def _command_called(name: str) -> type:
    return {_name_of(kind): kind for kind in _with_subclasses(*get_args(Command))}[name]


def _dump_command(command: Command) -> dict[str, Any]:
    return {"kind": _name_of(type(command)), "fields": dump(command)}


def _parse_command(data: Any, _: object) -> Any:
    return parse(data["fields"], _command_called(data["kind"]))


def _dump_refusal(refusal: Refused) -> dict[str, Any]:
    return {
        "kinds": [_name_of(kind) for kind in type(refusal).mro() if issubclass(kind, Refused)],
        "message": dump_message(refusal.message),
        "attributes": dump(vars(refusal)),
    }


def _parse_refusal(data: Any, _: object) -> Refused:
    """As the most exact of its kinds that this process has imported."""
    known: dict[str, Any] = {_name_of(kind): kind for kind in _with_subclasses(Refused)}
    kind = next(known[name] for name in data["kinds"] if name in known)
    # Not by calling the class, since each kind takes arguments of its own.
    refusal: Refused = kind.__new__(kind, parse_message(data["message"]))
    vars(refusal).update(data["attributes"])
    return refusal


def _parse_person(data: Any, _: object) -> Person:
    """JSON does not keep that a name was made up."""
    person: Person = _parse_plain_person(data, Person)
    return person._replace(name=name_of_player(person.name, person.id))


_converter = make_converter()
_parse_plain_person = _converter.get_structure_hook(Person)
_converter.register_structure_hook(Person, _parse_person)
_converter.register_structure_hook(Card, lambda text, _: parse_card(text))
_converter.register_unstructure_hook(Refused, _dump_refusal)
_converter.register_structure_hook(Refused, _parse_refusal)
_converter.register_unstructure_hook(Command, _dump_command)
_converter.register_structure_hook(Command, _parse_command)
configure_tagged_union(Payload, _converter, tag_name="kind")
