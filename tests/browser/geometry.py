"""What is wrong with where a table has put things, on each kind of screen."""

SCREENS = {
    "old phone": (320, 568),
    "small phone": (360, 640),
    "sideways": (844, 390),
    "old phone sideways": (568, 320),
    "desktop": (1280, 800),
}
NOTCH = {"left": 47, "right": 47, "bottom": 21}
FINGER = 44

FAULTS = """([selector, finger, notch]) => {
  for (const animation of document.getAnimations()) animation.finish();
  const shown = [...document.querySelectorAll(selector)].filter((e) => e.getClientRects().length);
  const boxes = shown.map((element) => [element, element.getBoundingClientRect()]);
  const name = (element) => element.outerHTML.slice(0, 70);
  const faults = boxes.length ? [] : ["nothing to check"];
  const { left = 0, right = 0, bottom = 0 } = notch;
  boxes.forEach(([element, a], index) => {
    const [width, height] = [innerWidth - right + 1, innerHeight - bottom + 1];
    if (a.left < left - 1 || a.top < 0 || a.right > width || a.bottom > height) {
      faults.push(`out of reach: ${name(element)}`);
    }
    if (element.matches("button")) {
      if (Math.min(a.width, a.height) < finger - 0.1) {
        faults.push(`${a.width} by ${a.height}: ${name(element)}`);
      }
      const found = document.elementFromPoint(a.x + a.width / 2, a.y + a.height / 2);
      if (!element.contains(found)) faults.push(`covered: ${name(element)}`);
    }
    for (const [other, b] of boxes.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name(element)} overlaps ${name(other)}`);
    }
  });
  for (const words of document.querySelectorAll(".seat .title, .seat .name")) {
    const size = parseFloat(getComputedStyle(words).fontSize);
    if (size < 11) faults.push(`${size} px: ${name(words)}`);
  }
  return faults;
}"""
LAID_OUT = """async () => {
  for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
}"""


def faults(page, selector, *, finger=FINGER, notch=()):
    """Among the things that match: any that is off the screen, too small, or over another."""
    page.evaluate(LAID_OUT)
    return page.evaluate(FAULTS, [selector, finger, dict(notch)])


def faults_on_each_screen(page, selector, screens=SCREENS):
    before, devtools, found = page.viewport_size, page.context.new_cdp_session(page), {}
    for screen in screens:
        notch = NOTCH if screen == "sideways" else {}
        devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": notch})
        page.set_viewport_size(dict(zip(("width", "height"), SCREENS[screen], strict=True)))
        found[screen] = faults(page, selector, notch=notch)
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    page.set_viewport_size(before)
    page.evaluate(LAID_OUT)
    return {screen: wrong for screen, wrong in found.items() if wrong}
