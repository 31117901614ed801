"""A table's set-up in plain words."""

from collections.abc import Iterator

from django.template.defaultfilters import pluralize

from games.rules.abroasta.options import Options as AbroastaOptions
from games.rules.cards import DECK
from games.rules.president.house_rules import HOUSE_RULES
from games.rules.president.options import WHOLE_DECK
from games.tables import Setup


def rules_in_force(game: str, setup: Setup) -> tuple[str, ...]:
    lines = [*{"president": _president, "abroasta": _abroasta}[game](setup)]
    if setup.family_friendly:
        lines.append("Family-friendly: the last title is Scum, and orders are for forfeits.")
    if setup.listed:
        lines.append("Listed on the front page, for anyone to join.")
    return tuple(lines)


def why_unsuited(setup: Setup, players: int) -> str:
    """Empty if so many can start with this set-up."""
    hand_size, most = setup.options.get("hand_size"), len(DECK) // players
    if hand_size in (None, WHOLE_DECK) or hand_size <= most:
        return ""
    return (
        f"These rules do not suit {players} players: “Cards each” is {hand_size}, and one deck "
        f"gives them at most {most}. Lower it, or play with fewer."
    )


def _president(setup: Setup) -> Iterator[str]:
    rounds, hand_size = setup.options.get("rounds"), setup.options.get("hand_size")
    yield "Get rid of your cards first. Beat the last play with as many cards of a higher rank."
    yield "A single 2 beats anything, and ends the trick."
    if hand_size == WHOLE_DECK:
        yield "The whole deck is dealt."
    else:
        yield f"{hand_size} cards each." if hand_size else "7 cards each, or fewer at a big table."
    yield from (
        f"{rule.name}. {rule.summary}" for rule in HOUSE_RULES if setup.options.get(rule.key)
    )
    length = f"{rounds} round{pluralize(rounds)}" if rounds else "Rounds until the host ends it"
    clock = f"{setup.turn_seconds} seconds a turn" if setup.turn_seconds else "no turn clock"
    yield f"{length}, with {clock}."


def _abroasta(setup: Setup) -> Iterator[str]:
    options = AbroastaOptions(**setup.options)
    where = "your hand" if options.four_of_clubs == "hand" else "your hand or your pile"
    yield "No turns: race to lay your cards upward on the piles, then slap the thinnest."
    yield f"Each card in your pile is a point, and the 4♣ in {where} is 8 more."
    yield f"The lowest total wins when someone reaches {options.limit}."
    if setup.show_playable:
        yield "Cards that fit are highlighted."
    if setup.show_pile_sizes:
        yield "Piles show how many cards they hold."
    yield "Abroasta was created by Tom Acker and Rachel Secenghier."
