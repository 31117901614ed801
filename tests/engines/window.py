"""What the tests ask of any browser, however it is driven."""

import os
from abc import ABC, abstractmethod
from pathlib import Path

from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 10
"""In seconds. It is less than the race's clock, whose move must not pass for a tap's."""


class Window(ABC):
    name: str

    @abstractmethod
    def open(self, address): ...

    @abstractmethod
    def evaluate(self, expression): ...

    @abstractmethod
    def save_picture(self, path): ...

    def new_errors(self):
        """What settings.py's script has noted since this was last asked."""
        noted = self.evaluate("[sessionStorage.errors || '', delete sessionStorage.errors][0]")
        return noted.splitlines()

    def shows(self, selector):
        return self.evaluate(f"Boolean(document.querySelector({selector!r}))")

    def wait_until(self, condition, what):
        return WebDriverWait(self, PATIENCE, 0.02).until(lambda _: condition(), what)

    def wait_for(self, selector):
        self.wait_until(lambda: self.shows(selector), f"The page never showed {selector}.")

    def wait_for_no(self, selector):
        self.wait_until(lambda: not self.shows(selector), f"The page still shows {selector}.")

    def says_it_is_too_old(self):
        notice = self.evaluate("getComputedStyle(document.documentElement, ':before').content")
        return notice != "none"

    def cause_an_error(self):
        """Runs one of the site's scripts on a page that does not suit it."""
        self.evaluate("""[
          document.body.insertAdjacentHTML("beforeend", "<i data-hidden-when></i>"),
          document.head.append(Object.assign(document.createElement("script"), {
            type: "module", src: "/static/site/fields.js",
          })),
        ]""")

    def snap(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            self.save_picture(Path(folder, f"{self.name}-{name}.png").resolve())
