"""A television and the phones that pair it, through the pages that they use."""

import re

from django.test import Client

from tests.forms import form_on


def screens_page(session):
    return (
        f"/t/{session.code}/televisions/" if session.code else f"/sheets/{session.pk}/televisions/"
    )


class Television(Client):
    def switch_on(self):
        self.page = self.get("/tv/")
        return self.page

    def code(self):
        """Nothing while it shows a game."""
        found = re.search(r'data-television-code="(\d+)"', self.switch_on().text)
        return found and found[1]

    def showing(self):
        return None if self.code() else self.page.context["session"]

    def ask_again(self):
        """As its open page does on hearing that it is out of date."""
        return self.get("/tv/", headers={"Seen-Stamp": self.page.context["stamp"]})

    def pair(self, phone, session):
        return form_on(phone, screens_page(session), "Show it").send(code=self.code())
