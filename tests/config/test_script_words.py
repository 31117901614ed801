import html
import json
import re

import pytest

from tests.pseudo_language import widened

pytestmark = pytest.mark.django_db


def address_on_the_front_page(client, language):
    page = client.get("/", headers={"Accept-Language": language})
    return html.unescape(re.search(r'src="(/words\.js[^"]*)"', page.text)[1])


def test_a_page_loads_the_words_of_its_own_language(client, pseudo_language):
    script = client.get(address_on_the_front_page(client, pseudo_language))
    catalogue = json.loads(re.search(r"newcatalog = (\{.*?\n  \});", script.text, re.S)[1])
    plain = {text: words for text, words in catalogue.items() if isinstance(words, str)}
    assert len(plain) > 10
    assert all(words == widened(text.split("\x04")[-1]) for text, words in plain.items())
    assert "immutable" in script["Cache-Control"]


def test_the_browser_of_whoever_asks_does_not_change_what_is_cached(client, pseudo_language):
    address = address_on_the_front_page(client, "en-gb")
    assert address != address_on_the_front_page(client, pseudo_language)
    other = client.get(address, headers={"Accept-Language": pseudo_language})
    assert other.content == client.get(address).content


def test_a_language_that_the_site_lacks_is_not_found(client):
    assert client.get("/words.js?language=tlh").status_code == 404
