"""WebKit and Firefox 115 at a phone's size, through Selenium."""

import os

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.engines.window import PATIENCE, Window

WIDTH, HEIGHT = 390, 664
"""What Safari's bars leave of an iPhone 12's screen."""

FIREFOX_PREFERENCES = {
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "ui.prefersReducedMotion": 1,
    # With no names looked up, it can reach nothing but an address that it is given.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.provider.mozilla.updateURL": "",
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,",
}

# The middle of the longest stretch of an element, across, that nothing covers.
EXPOSED = """(element) => {
  const box = element.getBoundingClientRect();
  let best = { width: 0 };
  for (const down of [0.5, 0.3, 0.7, 0.15]) {
    const y = Math.round(box.top + box.height * down);
    let width = 0;
    for (let x = Math.ceil(box.left); x < box.right; x += 2) {
      width = element.contains(document.elementFromPoint(x, y)) ? width + 2 : 0;
      if (width > best.width) best = { width, x: x + 1 - width / 2, y };
    }
  }
  return best;
}"""


class Phone(Window):
    def __init__(self, driver):
        self.driver = driver

    def fit(self):
        self.driver.set_window_size(WIDTH, HEIGHT + self.evaluate("outerHeight - innerHeight"))
        size = "[innerWidth, innerHeight]"
        self.wait_until(lambda: self.evaluate(size) == [WIDTH, HEIGHT], "It is no phone's size.")

    def open(self, address):
        self.driver.get(address)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return ({expression})")

    def save_picture(self, path):
        self.driver.save_screenshot(path)

    def close(self):
        self.driver.quit()

    def exposed_widths(self, selector):
        every = f"[...document.querySelectorAll({selector!r})]"
        return self.evaluate(f"{every}.map({EXPOSED}).map((part) => part.width)")

    def tap(self, selector):
        """A real click on the part that shows, once it is there and has stopped moving."""
        self.wait_for(selector)
        element = f"document.querySelector({selector!r})"
        seen = [None]

        def at_rest(_):
            seen.append(self.evaluate(f"{element} && ({EXPOSED})({element})"))
            if seen[-1] and not seen[-1]["width"]:
                self.evaluate(f"{element}?.scrollIntoView({{block: 'center'}})")
            return seen[-1] and seen[-1]["width"] and seen[-1] == seen[-2]

        WebDriverWait(self.driver, PATIENCE, 0.02).until(at_rest, f"{selector} is out of reach.")
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(seen[-1]["x"], seen[-1]["y"]).click()
        actions.perform()

    def type(self, selector, text):
        self.driver.find_element("css selector", selector).send_keys(text)


class WebKit(Phone):
    name = "webkit"

    def __init__(self, program, display, folder):
        # Its toolbar would keep the window wider than a phone.
        _write(folder / "gtk-3.0/gtk.css", "* { min-width: 0; padding: 0; margin: 0; }")
        _write(folder / "gtk-3.0/settings.ini", "[Settings]\ngtk-enable-animations=false")
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(program.browser)
        options.add_argument("--automation")
        environment = os.environ | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        log = str(folder / "driver.log")
        service = webdriver.WebKitGTKService(program.driver, log_output=log, env=environment)
        super().__init__(webdriver.WebKitGTK(options, service))


class Firefox(Phone):
    name = "firefox115"

    def __init__(self, program, folder):
        _write(folder / "profile/chrome/userChrome.css", "* { min-width: 0 !important; }")
        options = webdriver.FirefoxOptions()
        options.binary_location = str(program.browser)
        for argument in ("--headless", "--profile", str(folder / "profile")):
            options.add_argument(argument)
        for name, value in FIREFOX_PREFERENCES.items():
            options.set_preference(name, value)
        # Without this, it ignores the preference that says where its settings come from.
        environment = os.environ | {"HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
        log = str(folder / "driver.log")
        service = webdriver.FirefoxService(str(program.driver), log_output=log, env=environment)
        super().__init__(webdriver.Firefox(options, service))


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
