"""Each person's round in words: the costliest thing first, and each thing once."""

from collections.abc import Iterator, Sequence

from games.abroasta.review import race
from games.abroasta.review.slap import TO_SLAP_MS, Better, better_pile
from games.abroasta.review.timeline import Timeline
from games.parts.history import Account, Loss, Sitting, TimeReview
from games.rules.abroasta.state import FOUR_OF_CLUBS, PENALTY
from games.rules.events import Lay
from games.rules.messages import Message, sentences
from games.rules.record import Played

WAITS_LISTED = 3


def review_time(played: Played, sitting: Sitting) -> TimeReview:
    timeline = Timeline(played)
    accounts = {seat: _account(timeline, seat, sitting) for seat in sitting.people}
    return TimeReview(accounts, list(_small_print(timeline, sitting)))


def _account(timeline: Timeline, seat: int, sitting: Sitting) -> Account:
    waits, four = race.waits(timeline, seat), _four_held(timeline, seat)
    better = better_pile(timeline, seat, sizes_shown=sitting.show_pile_sizes)
    losses = [loss for loss in (four, better and _slapped(timeline, better, sitting)) if loss]
    losses.sort(key=lambda loss: -loss.points)
    listed: dict[str, race.Wait] = {}
    for wait in waits:
        if len(listed) < WAITS_LISTED and not (four and wait.card.rank == FOUR_OF_CLUBS.rank):
            listed.setdefault(wait.card.rank, wait)
    for wait in listed.values():
        said = sentences(_waited(timeline, wait), *_ending(timeline, seat, wait, sitting.names))
        losses.append(Loss(wait.since, said, seconds=wait.milliseconds / 1000))

    movers = [timeline.beats[move].by for move in timeline.moves_of(seat) if move > timeline.go]
    if None not in movers and not losses:
        return Account([], [Message("A stand-in or the clock played this round.")])
    remarks = [] if losses else [Message("Nothing to mend in this round. Well played!")]
    if len(waits) > 1:
        remarks.append(_in_all(waits))
    if not four and _four_had_no_chance(timeline, seat):
        remarks.append(Message("The 4♣ was bad luck: it never fitted for long."))
    if not better and better_pile(timeline, seat, sizes_shown=True):
        remarks.append(Message("There was a cheaper pile, but that was hard to tell by eye."))
    if timeline.was_away(seat):
        remarks.append(Message("Time when a stand-in or the clock had this seat is not counted."))
    return Account(losses, remarks)


def _in_all(waits: Sequence[race.Wait]) -> Message:
    return Message.plural(
        "A card that fitted was left waiting {count} time, for {seconds} s in all.",
        "A card that fitted was left waiting {count} times, for {seconds} s in all.",
        len(waits),
        seconds=round(sum(wait.milliseconds for wait in waits) / 1000),
    )


def _waited(timeline: Timeline, wait: race.Wait) -> Message:
    middle, card = timeline.beats[wait.since].after.middle, wait.card.label
    if (pile := middle.targets(wait.card)[0]) is None:
        return Message("The {card} waited, though it could open a pile.", card=card)
    top = middle.piles[pile].cards[-1].label
    return Message("The {card} waited, though it fitted on the {top}.", card=card, top=top)


def _ending(timeline: Timeline, seat: int, wait: race.Wait, names: Sequence[str]) -> list[Message]:
    """Nothing, if the person laid the card at last."""
    beat = timeline.beats[wait.until]
    assert isinstance(beat.event, Lay)
    name, laid = names[beat.event.seat], beat.event.card
    if beat.event.seat != seat and wait.until == timeline.last_lay:
        return [Message("Then {name} went out.", name=name)]
    if beat.event.seat != seat:
        return [Message("Then {name} took its place with the {card}.", name=name, card=laid.label)]
    if beat.by == "clock":
        return [Message("In the end the clock had to lay a card.")]
    if laid != wait.card:
        return [Message("The next card from this hand was the {card}.", card=laid.label)]
    return []


def _four_held(timeline: Timeline, seat: int) -> Loss | None:
    if FOUR_OF_CLUBS not in timeline.beats[-1].after.hands[seat]:
        return None
    if move := race.four_passed_over(timeline, seat):
        lay = timeline.beats[move].event
        assert isinstance(lay, Lay)
        said = Message(
            "The {card} went where the 4♣ could have gone, and the 4♣ stayed in hand to the end.",
            card=lay.card.label,
        )
        return Loss(move - 1, said, points=PENALTY)
    if wait := race.four_left_waiting(timeline, seat):
        said = Message(
            "The 4♣ fitted for {seconds} s, and stayed in hand to the end.",
            seconds=wait.milliseconds // 1000,
        )
        return Loss(wait.since, said, points=PENALTY)
    return None


def _four_had_no_chance(timeline: Timeline, seat: int) -> bool:
    """Of a 4♣ for which no chance was found. That proves nothing unless all the race was seen."""
    by_hand = all(timeline.beats[move].by is None for move in timeline.moves_of(seat) if move)
    dealt, kept = (timeline.beats[move].after.hands[seat].count(FOUR_OF_CLUBS) for move in (0, -1))
    return 0 < kept == dealt and by_hand and timeline.is_timed and not timeline.breaks


def _slapped(timeline: Timeline, better: Better, sitting: Sitting) -> Loss:
    assert better.taken.slapped_by is not None
    beat = timeline.beats[timeline.moves_of(better.taken.slapped_by)[-1]]
    size, other = len(better.taken.cards), len(better.pile.cards)
    if beat.by == "clock":
        first = Message.plural(
            "No slap came in time, so the clock picked a pile of {count} card.",
            "No slap came in time, so the clock picked a pile of {count} cards.",
            size,
        )
    else:
        first = Message.plural(
            "The pile slapped had {count} card.", "The pile slapped had {count} cards.", size
        )
    four = [Message("The 4♣ lay on top of it.")] if better.for_the_four else []
    if better.went_to is None:
        last = Message.plural(
            "A pile of {count} card was still free.",
            "A pile of {count} cards was still free.",
            other,
        )
    else:
        last = Message.plural(
            "A pile of {count} card stood free long enough to reach, until {name} took it.",
            "A pile of {count} cards stood free long enough to reach, until {name} took it.",
            other,
            name=sitting.names[better.went_to],
        )
    return Loss(better.move, sentences(first, *four, last), points=better.points)


def _small_print(timeline: Timeline, sitting: Sitting) -> Iterator[Message]:
    if timeline.is_timed:
        yield Message(
            "To allow for the eye, the hand and the connection, a card must have fitted for "
            "{card} s to count, and a pile that someone else took must have been free for "
            "{pile} s.",
            card=race.TO_SPOT_A_CARD_MS // 1000,
            pile=TO_SLAP_MS // 1000,
        )
    else:
        yield Message("This round was stored without its times, so only choices are judged.")
    if timeline.breaks:
        yield Message("Play stopped for a while in this round, and that time is not counted.")
    if not sitting.show_pile_sizes:
        yield Message("Pile sizes were hidden, so a pile counts as thinner only if it looked it.")
