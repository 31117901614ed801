"""The features that a template's HTML uses, with the selectors in its attributes."""

import re
from html.parser import HTMLParser

from tests.floors.styles import selector_features
from tests.floors.support import faults_among

TEMPLATE_SYNTAX = re.compile(r"{%.*?%}|{{.*?}}|{#.*?#}")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.uses = []

    def handle_starttag(self, tag, attrs):
        features = [f"html.elements.{tag}"]
        for name, value in attrs:
            features += [f"html.elements.{tag}.{name}", f"html.global_attributes.{name}"]
            if value and name.startswith(("data-", "hx-")):
                features += selector_features(value)
        self.uses += [(self.getpos()[0], feature) for feature in features]


def faults(source, browsers):
    reader = _Reader()
    reader.feed(TEMPLATE_SYNTAX.sub(" ", source))
    return faults_among(reader.uses, browsers)
