"""President's form, and the lines that say what it chose."""

import pytest

from games.president.setup import PresidentSetupForm
from games.president.wording import GROUPS
from games.rules.errors import Refused
from games.rules.president.game import President
from games.rules.president.house_rules import EVERY_RULE
from games.rules.president.presets import GO_WITH_ANY, PRESETS
from games.tables import Setup
from tests.games.views.site import fields_in

EXTRAS = {"decks": 2, "social": "4", "pass_drinks": True, "own_rules": ["No names"]}


def sent(stored=(), **changes):
    """The form as it is drawn for these options, posted back. ``None`` unticks a box."""
    setup = Setup(dict(stored))
    fields = fields_in(str(PresidentSetupForm(initial_setup=setup))) | changes
    data = {name: value for name, value in fields.items() if value is not None}
    return PresidentSetupForm(data, initial_setup=setup)


def options(form):
    assert form.is_valid(), form.errors
    return form.setup().options


def lines(players=0, **chosen):
    return " ".join(PresidentSetupForm.describe(Setup(chosen), players))


def test_the_form_as_it_is_drawn_stores_nothing():
    assert options(sent(social="", own_rules="")) == {}


@pytest.mark.parametrize("rule", EVERY_RULE, ids=lambda rule: f"{rule.key}-{rule.value}")
def test_each_rule_can_be_chosen_is_described_and_stays_chosen(rule):
    expected = {rule.key: rule.value} | ({rule.needs: True} if rule.needs else {})
    assert options(sent(preset="own", **expected)) == expected == options(sent(expected))
    assert rule in President.start(4, expected).options.house_rules
    assert rule.summary in lines(**expected)
    assert rule.key in GO_WITH_ANY or any(rule in group.rules for group in GROUPS)


@pytest.mark.parametrize("preset", PRESETS)
def test_decks_drinks_and_written_rules_go_with_any_preset(preset):
    chosen = options(sent(EXTRAS | {"first_lead": "lowest_card"}, preset=preset))
    assert chosen == EXTRAS | dict(PRESETS[preset].options)
    assert PresidentSetupForm(initial_setup=Setup(chosen))["preset"].value() == preset


def test_they_can_all_be_turned_off_again():
    assert options(sent(EXTRAS, decks=None, pass_drinks=None, social="", own_rules="")) == {}


def test_a_switch_that_would_do_nothing_is_not_stored():
    form = sent(preset="own", return_lowest="on", equal_plays="on", equal_skips="on")
    assert options(form) == {"equal_skips": True}


def test_an_older_page_keeps_the_rules_that_it_does_not_know():
    newer = EXTRAS | {"jokers": True, "first_lead": "last_chair"}
    older = {"preset": "own", "exchange": "on"}
    form = PresidentSetupForm(older, initial_setup=Setup(newer | {"revolution": True}))
    assert options(form) == newer | {"exchange": True}


def test_written_rules_are_read_a_line_each():
    form = sent(own_rules="\r\n No  names \r\n\r\n\u202e{Left}\thands\r\n")
    assert options(form) == {"own_rules": ["No names", "{Left} hands"]}
    assert lines(**options(form)).endswith("Our rule: No names Our rule: {Left} hands")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Fine\n\n" + "x" * 121, "Rule 2: Keep each rule to 120 characters."),
        ("\n".join("abcdefghi"), "There is room for 8 rules of your own."),
    ],
)
def test_too_much_writing_is_refused_and_stays_in_sight(text, error):
    form = sent(own_rules=text)
    assert form.errors == {"own_rules": [error]}
    assert text in str(form)
    assert 'class="rule-extras" open' in str(form)


@pytest.mark.parametrize(
    ("pack", "most"), [({}, 13), ({"decks": "on"}, 26), ({"decks": "on", "jokers": "on"}, 27)]
)
def test_a_hand_goes_up_to_a_quarter_of_the_pack(pack, most):
    assert options(sent(preset="own", hand_size=most, **pack))["hand_size"] == most
    assert str(most) in sent(preset="own", hand_size=most + 1, **pack).errors["hand_size"][0]


@pytest.mark.parametrize("pack", [{}, {"decks": 1}, {"decks": 2}, {"jokers": True}])
def test_a_reason_is_given_for_just_the_tables_that_cannot_start(pack):
    for players in range(4, 17):
        for hand_size in (None, "all", *range(3, 28)):
            chosen = pack | {"hand_size": hand_size}
            if PresidentSetupForm.why_unsuited(Setup(chosen), players):
                with pytest.raises(Refused):
                    President.start(players, chosen)
            else:
                President.start(players, chosen)


def test_the_lines_follow_the_other_rules():
    assert "A single 2 beats anything" in lines()
    assert "A single 2" not in lines(plain_twos=True)
    assert "the same rank" in lines(equal_plays=True)
    assert "jokers" not in lines(no_finish_on_two=True)
    assert "nothing but jokers" in lines(no_finish_on_two=True, jokers=True)
    assert "may add" in lines(own_rules=["Sing"], rounds=4)
    assert "may add" not in lines(own_rules=["Sing"], rounds=3) + lines()


def test_thirteen_players_are_told_of_their_second_deck():
    assert "Two decks" not in lines(12)
    assert "Both decks are dealt in full. Two decks." in lines(13, hand_size="all")
