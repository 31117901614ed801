import pytest

from games.rules.errors import Refused
from tests.games.scorekeeper.pen import enter, page, words


def test_the_usual_game_needs_no_more_words(start, keeper):
    shown = page(keeper, start())
    assert "Dan deals, and Ann leads. Tap the players" in shown
    assert "drops" not in shown


@pytest.mark.parametrize(
    ("first_lead", "said"),
    [
        ("last_chair", "Dan deals and leads."),
        ("lowest_card", "Dan deals, and whoever holds the lowest card leads."),
    ],
)
def test_the_sheet_says_who_leads(start, keeper, first_lead, said):
    assert said in page(keeper, start(first_lead=first_lead))


def test_the_exchange_and_the_downfall_begin_with_the_titles(start, keeper):
    session = start(exchange=True, downfall=True, own_rules=["No <i>names</i>"])
    first = page(keeper, session)
    assert "Our rule: No <i>names</i>" in first
    assert "swaps" not in first
    assert "falls" not in first
    enter(keeper, session, 1, order="2 0 3")
    dues = (
        "Bob swaps their 2 best cards with Cat. Dan swaps their best card with Ann. "
        "Cat falls if anyone else is first out."
    )
    assert dues in page(keeper, session)
    assert dues in words(keeper.get(f"/sheets/{session.pk}/screen/"))


def test_up_to_sixteen_play_and_from_thirteen_they_need_two_decks(start, keeper):
    visitors = [f"Visitor {number}" for number in range(17)]
    assert "two decks" not in page(keeper, start(players=visitors[:12]))
    assert "Use two decks." in page(keeper, start(players=visitors[:13]))
    session = start(players=visitors[:16], jokers=True)
    enter(keeper, session, 1, order=" ".join(map(str, range(15))))
    assert "Visitor 15 deals, and Visitor 0 leads. Use two decks, with all four jokers." in page(
        keeper, session
    )
    with pytest.raises(Refused, match="4 to 16"):
        start(players=visitors)
