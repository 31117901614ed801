"""A page's forms as a browser holds them, so that a test can send one twice, or late."""

from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags


class Form:
    """The fields of one drawn form, as they would go with one of its buttons."""

    def __init__(self, client, action, fields):
        self.client, self.action, self.fields = client, action, fields

    def send(self, follow=True, **changes):
        """A change to ``None`` unticks a box."""
        self.fields |= changes
        fields = {name: value for name, value in self.fields.items() if value is not None}
        return self.client.post(self.action, fields, follow=follow)


def form_on(client, address, button, nth=0):
    """Opens a page, and finds the form with a button of these words."""
    return form_in(client.get(address, follow=True), button, nth)


def form_in(page, button, nth=0):
    reader = _FormReader()
    reader.feed(page.text)
    found = [each for each in reader.buttons if each["words"].strip() == button]
    assert found, f"No “{button}” among {[each['words'].strip() for each in reader.buttons]}"
    pressed, form = found[nth], found[nth]["form"]
    own = {pressed["name"]: pressed.get("value") or ""} if "name" in pressed else {}
    action = pressed.get("formaction") or form["action"] or page.request["PATH_INFO"]
    return Form(page.client, action, form["fields"] | own)


def words_of(page):
    return " ".join(unescape(strip_tags(page.text)).split())


class _FormReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.buttons, self._form, self._select, self._button = [], None, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._form = {"action": attrs.get("action"), "fields": {}}
        elif self._form is None or "disabled" in attrs:
            return
        elif tag == "button":
            self._button = attrs | {"form": self._form, "words": ""}
            self.buttons.append(self._button)
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self._select not in self._form["fields"]):
            self._form["fields"][self._select] = attrs.get("value") or ""
        elif tag == "input" and "name" in attrs:
            is_box = attrs.get("type") in ("checkbox", "radio")
            if "checked" in attrs or not is_box:
                self._form["fields"][attrs["name"]] = attrs.get("value") or "on" * is_box

    def handle_data(self, data):
        if self._button:
            self._button["words"] += data

    def handle_endtag(self, tag):
        if tag == "button":
            self._button = None
        elif tag == "form":
            self._form = None
