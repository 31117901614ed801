"""The middle of the table: starting places, and the piles that grow on them."""

from typing import NamedTuple

from games.rules.cards import RANK_NAMES, RANKS, Card, Cards
from games.rules.errors import IllegalMove, Misfit

NEXT_RANK = dict(zip(RANKS, RANKS[1:] + RANKS[0], strict=True))


class Pile(NamedTuple):
    place: int
    cards: Cards
    slapped_by: int | None = None

    @property
    def wants(self) -> str:
        return NEXT_RANK[self.cards[-1].rank]


class Middle(NamedTuple):
    places: tuple[Card | None, ...] = ()
    """The ace that each starting place is waiting for; none once its pile is open."""
    piles: tuple[Pile, ...] = ()
    """In the order in which they were opened."""

    @property
    def free_piles(self) -> list[int]:
        return [number for number, pile in enumerate(self.piles) if pile.slapped_by is None]

    def targets(self, card: Card) -> list[int | None]:
        """The piles that take the card, earliest first. ``None`` is a starting place."""
        if card in self.places:
            return [None]
        return [number for number, pile in enumerate(self.piles) if pile.wants == card.rank]

    def playable(self, cards: Cards) -> Cards:
        wanted = {pile.wants for pile in self.piles}
        return tuple(card for card in cards if card[0] in wanted or card in self.places)

    def after_lay(self, card: Card, number: int | None) -> "Middle":
        if card in self.places:
            if number is not None:
                raise IllegalMove(
                    "The {card} opens a pile, and can go nowhere else.", card=card.label
                )
            place = self.places.index(card)
            places = (*self.places[:place], None, *self.places[place + 1 :])
            return Middle(places, (*self.piles, Pile(place, (card,))))
        if number is None:
            raise Misfit("The {card} opens no pile, and no pile was found for it.", card=card.label)
        pile = self.pile(number)
        if pile.wants != card.rank:
            # Translators: The rank is a number, or your word for “queen”, with any article it has.
            raise Misfit("That pile’s next card is the {rank}.", rank=RANK_NAMES[pile.wants])
        return self.with_pile(number, pile._replace(cards=(*pile.cards, card)))

    def pile(self, number: int) -> Pile:
        if not 0 <= number < len(self.piles):
            raise IllegalMove("There is no such pile.")
        return self.piles[number]

    def with_pile(self, number: int, pile: Pile) -> "Middle":
        return Middle(self.places, (*self.piles[:number], pile, *self.piles[number + 1 :]))
