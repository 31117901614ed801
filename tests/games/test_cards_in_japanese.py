import pytest

from games.rules.cards import parse_cards, set_in_words
from games.words import in_words


@pytest.mark.parametrize(
    ("cards", "words"), [("KS", "K"), ("9H", "9"), ("XR", "ジョーカー"), ("KS KH", "2枚のK")]
)
def test_only_several_cards_are_counted(cards, words):
    assert in_words(set_in_words(parse_cards(cards.split())), "ja") == words
