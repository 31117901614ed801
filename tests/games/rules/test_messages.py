import json
import pickle

import pytest

from games.rules.errors import IllegalMove, Refused, Taken
from games.rules.messages import Code, Message, and_list, dump_message, parse_message, sentences


def shouting(code, count):
    text = code.text if count in (None, 1) else code.plural
    return text.replace("and", "AND").replace(" card", " CARD").replace(", ", "; ")


NESTED = Message(
    "{names} hold {cards}.",
    names=and_list("Sand", "{East}", "card"),
    cards=Message.plural("{count} card", "{count} cards", 2),
)


def test_a_message_is_its_english():
    assert NESTED == "Sand, {East} and card hold 2 cards."
    assert sentences(Message("One."), Message("Two."), Message("Three.")) == "One. Two. Three."


def test_inner_messages_are_translated_and_names_are_not():
    assert NESTED.render(shouting) == "Sand; {East} AND card hold 2 CARDs."


@pytest.mark.parametrize(
    "copy",
    [
        lambda message: parse_message(json.loads(json.dumps(dump_message(message)))),
        lambda message: pickle.loads(pickle.dumps(IllegalMove(message))).message,
    ],
    ids=["as plain data", "in a refusal from a child process"],
)
def test_a_message_keeps_its_code_and_values(copy):
    assert copy(NESTED).render(shouting) == NESTED.render(shouting)


def test_a_refusal_has_a_code_and_values_and_prints_as_english():
    refusal = IllegalMove("{name} is out.", name="North")
    assert (refusal.message.code, refusal.message.values) == (
        Code("{name} is out."),
        {"name": "North"},
    )
    assert str(refusal) == "North is out."
    assert Taken(1).message.code.text == "Someone got that pile first. Slap another!"


@pytest.mark.parametrize("arguments", [(), ("Odd {braces",), (404,), ("Two", "things")])
def test_a_refusal_takes_whatever_an_exception_does(arguments):
    refusal = Refused(*arguments)
    assert refusal.args == arguments
    assert refusal.message == str(refusal) == str(Exception(*arguments))
