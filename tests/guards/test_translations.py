"""Each language's catalogues hold all that is marked, and nothing that would break a page."""

import re
from collections import Counter
from functools import cache

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from tests.pseudo_language import LOCALE, ROOT

FOLDER = ROOT / "config" / "locale"
LOCALES = [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
DOMAINS = ("django", "djangojs")
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[sdr]|[{}]")
# A template's translations are not escaped, and many stand in attributes.
MARKUP = re.compile(r'<[^<>]*>|&#?\w+;|[<>"]')

each_catalogue = pytest.mark.parametrize(
    ("locale", "domain"), [(locale, domain) for locale in LOCALES for domain in DOMAINS]
)


@cache
def read(folder, locale, domain):
    return polib.pofile(folder / locale / "LC_MESSAGES" / f"{domain}.po")


def code_of(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms_of(entry):
    return [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def fault_of(entry, plurals):
    forms, english = forms_of(entry), [entry.msgid, entry.msgid_plural or entry.msgid]
    if entry.fuzzy or not all(forms):
        return "not translated"
    if entry.msgid_plural and len(forms) != plurals:
        return "the wrong number of plural forms"
    # Only the form for one may leave its number out, as in "an ace".
    allowed = [english] * (len(forms) - 1) + [english[1:]]
    for form, models in zip(forms, allowed, strict=True):
        if set(PLACEHOLDER.findall(form)) not in [set(PLACEHOLDER.findall(m)) for m in models]:
            return "other placeholders"
        if Counter(MARKUP.findall(form)) not in [Counter(MARKUP.findall(m)) for m in models]:
            return "other markup, or straight quotes"
        if "python-format" in entry.flags and "%" in PLACEHOLDER.sub("", form.replace("%%", "")):
            return "a lone %"
    return None


def test_each_language_that_is_offered_has_its_folder():
    assert sorted(folder.name for folder in FOLDER.iterdir()) == sorted(LOCALES)


@each_catalogue
def test_it_has_just_the_strings_that_are_marked(pseudo_catalogues, locale, domain):
    marked = {code_of(entry) for entry in read(pseudo_catalogues, LOCALE, domain)}
    known = {code_of(entry) for entry in read(FOLDER, locale, domain)}
    assert known == marked, "Run `make translations`, and fill in what it adds."


@pytest.mark.parametrize("domain", DOMAINS)
def test_no_marked_string_has_an_escape_that_xgettext_would_keep(pseudo_catalogues, domain):
    """It would be translated, and then never be found."""
    marked = read(pseudo_catalogues, LOCALE, domain)
    assert [entry.msgid for entry in marked if "\\" in entry.msgid + entry.msgid_plural] == []


@each_catalogue
def test_every_string_is_translated_with_the_same_placeholders(locale, domain):
    catalogue = read(FOLDER, locale, domain)
    plurals = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    faults = {entry.msgid: fault for entry in catalogue if (fault := fault_of(entry, plurals))}
    assert faults == {}


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(locale, domain):
    compiled = polib.mofile(FOLDER / locale / "LC_MESSAGES" / f"{domain}.mo")
    written = read(FOLDER, locale, domain).translated_entries()
    stored = {code_of(entry): forms_of(entry) for entry in compiled}
    assert stored == {code_of(each): forms_of(each) for each in written}, "Run `make translations`."


@pytest.mark.parametrize("locale", LOCALES)
def test_the_rude_title_is_in_no_string_that_a_family_friendly_table_could_show(locale):
    entries = [entry for domain in DOMAINS for entry in read(FOLDER, locale, domain)]
    [rude] = [each.msgstr for each in entries if code_of(each) == ("title", "Asshole", "")]
    # Japanese puts no gap between words.
    word = re.compile(rf"(?<![a-zà-ÿ]){re.escape(rude)}", re.IGNORECASE)
    holders = [each.msgid for each in entries if word.search(" ".join(forms_of(each)))]
    assert [english for english in holders if "asshole" not in english.lower()] == []


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"msgstr": "{name} <b>passe</b>."}, None),
        ({"msgstr": ""}, "not translated"),
        ({"msgstr": "{name} <b>passe</b>.", "flags": ["fuzzy"]}, "not translated"),
        ({"msgstr": "{nom} <b>passe</b>."}, "other placeholders"),
        ({"msgstr": "<b>Passe</b>."}, "other placeholders"),
        ({"msgstr": "{name} <b>passe</b> }"}, "other placeholders"),
        ({"msgstr": "{name} <b>passe."}, "other markup, or straight quotes"),
        ({"msgstr": '"{name}" <b>passe</b>.'}, "other markup, or straight quotes"),
        ({"msgstr": "{name} <b>à 5 %</b>.", "flags": ["python-format"]}, "a lone %"),
        ({"msgid_plural": "x", "msgstr_plural": {0: "x"}}, "the wrong number of plural forms"),
    ],
)
def test_a_faulty_translation_is_found(fields, fault):
    assert fault_of(polib.POEntry(msgid="{name} <b>passes</b>.", **fields), plurals=2) == fault
