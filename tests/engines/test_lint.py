"""The lint finds what a floor lacks, and lets fallbacks through."""

import subprocess
import sys

import pytest
import tinycss2

from tests.floors import files, styles
from tests.floors.__main__ import complaints
from tests.floors.enhancements import HARMLESS
from tests.floors.support import BIG_SCREEN, EVERY_PAGE, Browser, children, lacking

NOWHERE = [
    ("css", ".a { .b { color: red } }", "nesting"),
    ("css", ".a { &:hover { color: red } }", "nesting"),
    ("css", ".a { @media (min-width: 9em) { color: red } }", "nesting"),
    ("css", "@media print { .a:not(:has(b)) { color: red } }", "selectors.has"),
    ("css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"),
    ("css", "a { color: red; color: color-mix(in srgb, var(--a), blue) }", "color-mix"),
    ("css", "a { --a: red; --a: light-dark(red, blue) }", "light-dark"),
    ("css", "a { color: rgb(from red r g b / 50%) }", "relative_syntax"),
    ("css", "a { background: linear-gradient(in oklab, red, blue) }", "color_space"),
    ("css", 'a::before { content: "x" / "" }', "alt_text"),
    ("css", "a { zoom: 2 }", "zoom"),
    ("css", "a { user-select: none }", "user-select"),
    ("css", "a { height: 2lh }", "length.lh"),
    ("css", "a { grid-template-columns: subgrid }", "subgrid"),
    ("css", "@media (width > 9em) { a { color: red } }", "range_syntax"),
    ("css", "@starting-style { a { opacity: 0 } }", "starting-style"),
    ("css", "@supports (display: grid) { a:has(b) { color: red } }", "selectors.has"),
    ("css", "@supports not (zoom: 2) { a { zoom: 2 } }", "zoom"),
    ("js", "cards.toSorted()", "toSorted"),
    ("js", "Object.groupBy(cards, rank)", "groupBy"),
    ("js", "seats.values().map(name)", "Iterator.map"),
    ("js", "name(place.ariaLabel)", "ariaLabel"),
    ("js", "navigator.share({ url })", "share"),
    ("js", "requestIdleCallback(tidy)", "requestIdleCallback"),
    ("js", "/(?<=a)b/.test(text)", "lookbehind"),
    ("js", "class A { static { go() } }", "initialization_blocks"),
    ("js", 'one("li:has(a)")', "selectors.has"),
    ("js", "let = = 1", "cannot be read"),
    ("html", "<p {% if a %}popover{% endif %}></p>", "popover"),
    ("html", '<p data-when="body:has(a)"></p>', "selectors.has"),
]
NOT_ON_A_BIG_SCREEN = [
    ("css", ":is(a, b) { color: red }", "selectors.is"),
    ("css", "a:not(.b, .c) { color: red }", "selector_list"),
    ("css", "a:not(.b.c) { color: red }", "selector_list"),
    ("css", "a { aspect-ratio: 1 }", "aspect-ratio"),
    ("css", "a { translate: 0 1px }", "translate"),
    ("css", "a { height: 100dvh }", "dynamic"),
    ("css", "a { height: 100dvh; height: 100vh }", "dynamic"),
    ("css", "a { display: flex; align-items: end }", "end_in_flex"),
    ("js", "cards.at(-1)", "Array.at"),
    ("js", "const clock = { at: 1 }; cards.at(-1)", "Array.at"),
    ("js", "structuredClone(round)", "structuredClone"),
    ("js", "Object.hasOwn(round, key)", "hasOwn"),
    ("js", "AbortSignal.timeout(1)", "timeout"),
    ("js", "const page = await fetch(address)", "top_level"),
]
ANYWHERE = [
    ("css", "a { height: 100vh; height: 100dvh }"),
    ("css", 'a::before { content: "x"; content: "x" / "" }'),
    ("css", "a { -webkit-user-select: none; user-select: none }"),
    ("css", "a:not(.b):not([c]) { display: grid; align-items: end; inset: 0 }"),
    ("css", "a { text-wrap: balance }"),
    ("css", "@supports selector(:has(a)) { a:has(b) { color: red } }"),
    ("css", "@keyframes a { from { opacity: 0 } 50% { opacity: 1 } }"),
    ("css", "/* a:has(b) */"),
    ("js", "navigator.vibrate?.(30)"),
    ("js", "if (navigator.share) navigator.share({ url })"),
    ("js", "async function load() { await fetch(address) }"),
    ("js", "const clock = { at: 1 }; show(clock.at, tip.dataset.when)"),
    ("js", "Object.values(seats).map(name); kept ??= list.replaceChildren()"),
]


@pytest.fixture
def lint(tmp_path):
    def lint(kind, source, big_screen):
        path = tmp_path / f"sample.{kind}"
        path.write_text(source)
        return "\n".join(complaints([path], {path} if big_screen else set()))

    return lint


@pytest.mark.parametrize(("kind", "source", "named"), NOWHERE)
def test_what_no_page_may_use(lint, kind, source, named):
    assert named in lint(kind, source, big_screen=False).partition("sample")[2]


@pytest.mark.parametrize(("kind", "source", "named"), NOT_ON_A_BIG_SCREEN)
def test_what_only_a_big_screen_may_not_use(lint, kind, source, named):
    assert lint(kind, source, big_screen=False) == ""
    assert named in lint(kind, source, big_screen=True).partition("sample")[2]


@pytest.mark.parametrize(("kind", "source"), ANYWHERE)
def test_what_any_page_may_use(lint, kind, source):
    assert lint(kind, source, big_screen=True) == ""


def test_the_command_fails_and_says_where(tmp_path):
    (sheet := tmp_path / "sample.css").write_text("\na:has(b) { color: red }")
    command = [sys.executable, "-m", "tests.floors", sheet]
    done = subprocess.run(command, cwd=files.ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"{sheet}:2: css.selectors.has is not in firefox 115" in done.stdout


def test_each_enhancement_is_a_feature_that_some_floor_lacks():
    for harmless in HARMLESS:
        covered = [harmless, *(f"{harmless}.{name}" for name in children(harmless))]
        assert any(lacking(feature, BIG_SCREEN) for feature in covered), harmless


def test_a_big_screens_files_are_found_from_its_page(tmp_path):
    """test_television.py checks the same against what the real pages load."""
    reached = {
        "templates/tv.html": '{% extends "frame.html" %}{% block floor %}television{% endblock %}',
        "templates/frame.html": '{% include game|game_template:"table.html#head" %}',
        "templates/games/new/table.html": "{% static 'a/new.css' %}{% static 'a/new.js' %}",
        "one/static/a/new.css": "",
        "one/static/a/new.js": 'import { a } from "../b/words.js"; import("./later.js");',
        "one/static/a/later.js": 'import "./new.js";',
        "two/static/b/words.js": "",
    }
    others = {"templates/other.html": "{% static 'a/other.css' %}", "one/static/a/other.css": ""}
    for name, source in (reached | others).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    assert files.on_big_screens(tmp_path) == {*(tmp_path / n for n in reached), *files.VENDORED}


def test_the_notice_ends_exactly_at_the_floors():
    source = (files.ROOT / "config/static/site/too-old.css").read_text()
    rules = tinycss2.parse_stylesheet(source)
    every_page, television = (rule.prelude for rule in rules if rule.type == "at-rule")
    for floor in EVERY_PAGE:
        assert styles.passes(every_page, floor)
        assert styles.passes(every_page, floor._replace(version=1000))
        just_before = floor._replace(version=floor.version - 0.1)
        assert not styles.passes(every_page, just_before)
        assert styles.passes(television, just_before) == (floor.key == "chrome")
    assert styles.passes(television, Browser("chrome", 87))
    assert not styles.passes(television, Browser("chrome", 86))
