"""Django's and allauth's messages address the player as the rest of the site does."""

from pathlib import Path

import allauth
import django
import polib
import pytest
from django.test import Client

from tests.pseudo_language import LOCALE

pytestmark = pytest.mark.django_db


@pytest.fixture
def spanish():
    return Client(headers={"Accept-Language": "es"})


def test_a_wrong_sign_up_is_refused_in_the_familiar_form(spanish):
    typed = {"username": "north east", "email": "north@home", "password1": "1234"}
    page = spanish.post("/accounts/signup/", typed).text
    assert "Usa solo letras" in page
    assert "Escribe una dirección de correo válida." in page
    assert "<li>Debe tener al menos 8 caracteres.</li>" in page
    assert "Su contraseña" not in page


def test_the_way_to_a_new_password_is_too(spanish):
    assert "¿Olvidaste tu contraseña?" in spanish.get("/accounts/login/").text


def test_each_borrowed_sentence_is_one_that_the_libraries_still_say(pseudo_catalogues):
    marked = polib.pofile(pseudo_catalogues / LOCALE / "LC_MESSAGES" / "django.po")
    borrowed = {
        entry.msgid
        for entry in marked
        if any(path.endswith("borrowed_words.py") for path, _ in entry.occurrences)
    }
    own = Path(django.__file__).parent
    theirs = {
        entry.msgid
        for folder in (own / "conf", own / "contrib" / "auth", Path(allauth.__file__).parent)
        for entry in polib.mofile(folder / "locale" / "es" / "LC_MESSAGES" / "django.mo")
    }
    assert len(borrowed) > 10
    assert borrowed - theirs == set()
