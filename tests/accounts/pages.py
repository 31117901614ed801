"""Reads a page as a browser does, so that a test sends what the page would."""

import re
from html import unescape
from html.parser import HTMLParser

PASSWORD = "a long enough phrase"


class Forms(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.found.append({})
        elif tag in ("input", "button") and "name" in attrs and self.found:
            if attrs.get("type") not in ("checkbox", "radio"):
                self.found[-1][attrs["name"]] = attrs.get("value") or ""
            elif "checked" in attrs:
                self.found[-1][attrs["name"]] = attrs.get("value", "on")


def fields_of(page, number=0):
    return Forms(page.text).found[number]


def links_to(page, words):
    return [unescape(href) for href in re.findall(rf'href="([^"]*)"[^>]*>{words}</a>', page.text)]


def who(client):
    player = client.get("/").context["me"]
    return player and player.name
