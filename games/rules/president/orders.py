"""Drinks and refills: who may order them, and which a house rule may ask for."""

from collections.abc import Sequence

from games.rules.errors import IllegalMove
from games.rules.events import Drink, Refill, Toast
from games.rules.president.titles import may_order_drink, titles_in


def check_order(order: Drink | Refill, chairs: Sequence[int], rounds: int) -> None:
    if order.target not in chairs:
        raise IllegalMove("That seat is not in the game.")
    if isinstance(order, Drink) and order.target == order.seat:
        return
    if not rounds:
        raise IllegalMove("Nobody gives orders until the first round has set the titles.")
    if isinstance(order, Refill):
        if order.seat != chairs[0] or order.target == order.seat:
            raise IllegalMove("Only the President sends for a refill, and someone else goes.")
        return
    titles = titles_in(chairs)
    if not may_order_drink(titles[order.seat], titles[order.target]):
        raise IllegalMove("They outrank you.")


def still_due(due: Sequence[Toast], toast: Toast) -> tuple[Toast, ...]:
    """After this one. It may spare some of those whom its rule names, and adds nobody."""
    called = next(
        (each for each in due if (each.seat, each.rule) == (toast.seat, toast.rule)), None
    )
    if called is None:
        raise IllegalMove("No house rule calls for that drink now.")
    if not 0 < len(toast.targets) == len(set(toast.targets) & set(called.targets)):
        raise IllegalMove("That house rule does not ask those seats to drink.")
    return tuple(each for each in due if each is not called)
