from axe_playwright_python.sync_playwright import Axe

# Only the colours differ in the dark, and axe's other rules are most of its time.
RULES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


def assert_accessible(page):
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    for scheme, rules in RULES.items():
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = Axe().run(page, options={"resultTypes": ["violations"], **rules}).response
        grave = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"], scheme) for v in grave] == []
