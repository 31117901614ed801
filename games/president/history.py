"""President in a session's history: its chart, its replay and its review."""

from django.utils.translation import gettext, pgettext

from games.bots.president.reasons import reason_for
from games.bots.president.review import review
from games.bots.reason import Reason
from games.charts import LineChart, Point, Series
from games.models import Placing
from games.parts.history import History, OpenHand, Reviewer
from games.president import awards, stats
from games.rules.cards import Cards, in_rank_order
from games.rules.events import Deal, Give, Pass, Play, dump_event
from games.rules.game import Game, Move
from games.rules.messages import Message
from games.rules.president.game import President
from games.rules.president.titles import Title
from games.rules.president.tricks import WEAKEST_FIRST
from games.rules.president.words import each_by_name, play_in_words
from games.rules.record import Step
from games.sheets import SheetPage, avatar_of
from games.templatetags.figures import nth
from games.templatetags.titles import SIGNS, title_name


def hierarchy_chart(page: SheetPage, family_friendly: bool) -> LineChart:
    numbers, rounds = list(page.placings), page.placings.values()
    lowest = max(map(len, rounds))

    def point(column: int, placing: Placing) -> Point:
        # The last title stays on the bottom line while people come and go.
        height = lowest if placing.title == Title.ASSHOLE else placing.place
        place, title = nth(placing.place), title_name(placing.title, family_friendly)
        detail = pgettext("such as “2nd, Vice President”", "{place}, {title}")
        return Point(column, height, place, detail.format(place=place, title=title))

    series = [
        Series(
            seat.name,
            [point(c, played[n]) for c, played in enumerate(rounds) if n in played],
            avatar_of(seat),
        )
        for n, seat in page.seats.items()
    ]
    top, bottom = (
        f"{SIGNS[t]} {title_name(t, family_friendly)}" for t in (Title.PRESIDENT, Title.ASSHOLE)
    )
    question = gettext("Who rose, and who fell?")
    return LineChart.by_round(question, numbers, series, places=lowest, top=top, bottom=bottom)


def open_hands(dealt: Game, now: Game) -> list[OpenHand]:
    """In the chairs and under the titles with which the round began.

    A fallen President's are the cards that they threw in.
    """
    assert isinstance(now, President)
    titles = dealt.view(None).titles
    hands = [now.discarded if seat == now.fallen else hand for seat, hand in enumerate(now.hands)]
    return [OpenHand(seat, hands[seat], titles.get(seat, "")) for seat in dealt.playing]


def hands_dealt(deal: Step) -> list[Cards]:
    assert isinstance(deal.event, Deal)
    return [in_rank_order(hand, WEAKEST_FIRST) for hand in deal.event.hands]


def advise(better: Move) -> Message:
    match better.type:
        case "give":
            return Message("Better to give back {cards}.", cards=each_by_name(better.cards))
        case "play":
            return Message("Better to play {cards}.", cards=play_in_words(better.cards))
    return Message("Better to pass.")


def explain(mistake: Step, better: Move) -> Reason | None:
    event = mistake.event
    assert isinstance(event, Play | Pass | Give)
    made = Move(dump_event(event)["type"], () if isinstance(event, Pass) else event.cards)
    return reason_for(mistake.before.view(event.seat), better, made)


HISTORY = History(
    count_stats=stats.count,
    chart=hierarchy_chart,
    open_hands=open_hands,
    reviewer=Reviewer(review, hands_dealt, advise, explain),
    awards=awards.CONTESTS,
)
