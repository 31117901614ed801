"""What a viewer must be told over the top of the game."""

from collections.abc import Iterator
from typing import NamedTuple

from games.access.people import Person
from games.access.tables import may_pause, why_not_sit
from games.live.handlers.hosting import OPEN_TO_ANYONE
from games.live.screens import own_rules
from games.live.screens.roster import can_sit
from games.live.screens.scene import Overview
from games.live.state.memory import Order
from games.live.state.table import State, Table
from games.rules.messages import Message, sentences


class Banner(NamedTuple):
    text: Message
    button: Message | None = None
    do: str = ""
    seat: int | None = None
    name: str = ""
    opens: str = ""
    """The id of a sheet, if the button opens that and sends nothing."""


class Banners(NamedTuple):
    banners: tuple[Banner, ...]


def for_viewer(overview: Overview, person: Person | None) -> Banners:
    table = overview.table
    if table.ended_at:
        return Banners(tuple(_after_the_end(table, person)))
    seat = table.people.get(person.id) if person else None
    orders = [_order(order, table) for order in overview.orders if order.target == seat]
    # One order at a time, the oldest first.
    banners = [*orders[:1], *_motions(overview, person)]
    if seat in overview.stand_ins:
        banners.append(Banner(Message("A bot is playing for you."), Message("I’m back"), "return"))
    elif seat is not None and table.seats[seat].state == State.JOINING:
        banners.append(Banner(_what_newcomers_wait_for(table)))
    elif person and seat is None:
        banners.append(_watching(overview, person))
    if table.paused:
        button = Message("Carry on") if may_pause(person, table) else None
        banners.append(Banner(Message("Hold on: the table is paused."), button, "resume"))
    elif table.started_at and not table.attended:
        banners.append(Banner(Message("The table is waiting for its players to come back.")))
    if not banners and own_rules.can_add(overview, person):
        earned = Message("Your reign has earned you a rule.")
        banners.append(Banner(earned, Message("Add a rule"), opens="new-rule"))
    if not banners and table.is_drop_in and seat is not None:
        banners += _company(overview)
    return Banners(tuple(banners))


def _after_the_end(table: Table, person: Person | None) -> Iterator[Banner]:
    if table.started_at is None:
        yield Banner(Message("This table was closed."))
    elif table.is_drop_in and table.newcomers and person and person.id in table.people:
        # table.js knows this banner, and takes its reader to the rematch.
        yield Banner(Message("A new game follows, with a seat for everyone."), do="move_on")


def _what_newcomers_wait_for(table: Table) -> Message:
    if table.rules.takes_latecomers:
        return Message("You will be dealt in after this round.")
    return Message("After this round a new game starts, with you in it.")


def _company(overview: Overview) -> Iterator[Banner]:
    """Only at quiet moments: a banner hides the tips, and would move the cards in a race."""
    table = overview.table
    if table.newcomers and not (table.rules.takes_latecomers or overview.racing):
        yield Banner(Message("Someone has come to play. After this round a new game starts."))
    elif overview.between_rounds and table.welcomes_strangers and len(table.people) == 1:
        yield Banner(OPEN_TO_ANYONE)


def _watching(overview: Overview, person: Person) -> Banner:
    table, text = overview.table, Message("You are watching.")
    if can_sit(overview, person):
        # A waiting room has its own button for that.
        return Banner(text, Message("Take a seat") if table.started_at else None, "sit")
    # Nobody can tell by looking that a table which could be larger is full.
    if table.most < table.rules.most and not why_not_sit(person, table.barred):
        is_full = table.why_no_room(for_person=True, last_round=False)
        return Banner(is_full or text, do="sit")
    return Banner(text, do="sit")


def _order(order: Order, table: Table) -> Banner:
    name = table.names[order.giver]
    if order.type == "refill":
        text, answer = (
            Message("{name} sends you to fetch a refill.", name=name),
            Message("On my way"),
        )
    elif table.setup.family_friendly:
        text, answer = Message("{name} orders you a forfeit.", name=name), Message("Done!")
    else:
        text, answer = Message("{name} orders you a drink.", name=name), Message("Cheers!")
    return Banner(text, answer, "acknowledge", order.giver, order.type)


def _motions(overview: Overview, person: Person | None) -> Iterator[Banner]:
    table = overview.table
    if person is None or table.playing_seat(person) is None:
        return
    for seat, votes in overview.motions:
        name = "" if seat is None else table.names[seat]
        question = (
            Message("Remove {name}?", name=name) if name else Message("End the session early?")
        )
        tally = Message.plural(
            "{votes} of the {count} vote needed.",
            "{votes} of the {count} votes needed.",
            len(table.people) // 2 + 1,
            votes=len(votes),
        )
        text = sentences(question, tally)
        if person.id in votes:
            yield Banner(text, Message("Take back my vote"), "withdraw")
        elif seat != table.playing_seat(person):
            yield Banner(text, Message("Agree"), "remove" if name else "end", seat, name)
