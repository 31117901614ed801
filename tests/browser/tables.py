"""What people do at a table, by clicking."""

from playwright.sync_api import expect

# The left edge of a card is the part that the next one never covers.
CORNER = {"x": 12, "y": 30}

# What this page is asked to do now, judged from what it shows as a player would.
NEXT_TAP = """() => {
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  if (one("[data-ui-sent]")) return null;
  if (one("[data-phase=race]")) {
    const ranks = "A23456789TJQKA";
    const wanted = all(".pile .top").map((top) => ranks[ranks.indexOf(top.dataset.key[0]) + 1]);
    const aces = all(".vacant").map((place) => place.ariaLabel.replace("A place for the ", ""));
    const card = all("#hand [data-card]").find(
      (card) => wanted.includes(card.dataset.card[0]) || aces.includes(card.firstChild.ariaLabel),
    );
    return card ? `#hand [data-slot="${card.dataset.slot}"]` : null;
  }
  if (one("[data-phase=slap][data-my-turn]")) {
    return `.pile[data-pile="${one(".pile:not(.taken)").dataset.pile}"]`;
  }
  if (one("[data-play]:enabled")) return "[data-play]";
  const button = one("[data-main][data-move]:not([data-move=sweep])");
  return button ? `[data-move=${button.dataset.move}]` : null;
}"""


def open_table(page, game, name="North", **setup):
    page.goto("/tables/new/")
    if name:
        page.get_by_label("Your name").fill(name)
    page.get_by_label(game).check()
    page.get_by_role("button", name="Open the table").click()
    expect(page.get_by_role("heading", name="At the table")).to_be_visible()
    if setup:
        page.get_by_text("Change the rules").click()
        for field, value in setup.items():
            control = page.locator(f".options [name={field}]")
            control.check() if value is True else control.fill(str(value))
        page.locator(".options").get_by_role("button", name="Save").click()
        expect(page.get_by_text("Saved.")).to_be_visible()
    return page.locator("main > .invitation .link").inner_text()


def accept_invitation(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator("#me i")).to_be_attached()
    return page


def add_bots(page, count):
    seats = page.locator("#waiting-roster li[data-key]")
    before = seats.count()
    page.locator("#waiting-roster [data-do=add_bot]").first.click(click_count=count)
    expect(seats).to_have_count(before + count)


def start(host, *others):
    host.locator("[data-do=start]").click()
    for page in (host, *others):
        expect(page.locator(".game")).to_be_visible()


def take_turn(page):
    """Plays the lowest cards that will do, or passes."""
    if (playable := page.locator("#hand [data-card]:not([data-ui-dimmed])")).count():
        if not page.locator("#hand [aria-pressed=true]").count():
            playable.first.click(position=CORNER)
        expect(page.locator("[data-play]")).to_contain_text("Play ")
    page.locator("[data-play]").click()


def tap(page, selector):
    """A real click, without Playwright's waiting: in a race the target may go meanwhile."""
    centre = """(selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    }"""
    if point := page.evaluate(centre, selector):
        page.mouse.click(*point)


def play_until(pages, reached, turn=take_turn, tap=tap):
    """Everyone plays until the first page shows something that matches the selector."""
    for _ in range(20_000):
        if pages[0].locator(reached).count():
            return
        for page in pages:
            target = page.evaluate(NEXT_TAP)
            if target == "[data-play]":
                turn(page)
            elif target:
                tap(page, target)
    raise AssertionError(f"The table never showed {reached}.")
