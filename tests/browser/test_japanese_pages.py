"""Japanese may break between any two letters, unless a style says otherwise."""

from playwright.sync_api import expect

LINES = """(element) => {
  const text = element.firstChild, range = document.createRange(), lines = new Map();
  for (let at = 0; at < text.length; at++) {
    if (!/\\p{L}/u.test(text.data[at])) continue;
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    const { top } = range.getBoundingClientRect();
    lines.set(top, (lines.get(top) ?? "") + text.data[at]);
  }
  return [...lines.values()];
}"""


def test_headings_and_buttons_break_between_words(new_page):
    page = new_page({"width": 320, "height": 568}, locale="ja-JP")
    page.goto("/")
    assert page.locator("h1").evaluate(LINES) == ["友だちと", "トランプしよう"]
    page.get_by_role("button", name="大富豪で遊ぶ").click()
    hint = page.locator("button[data-do=hint]")
    expect(hint).to_be_visible()
    assert hint.evaluate(LINES) == ["ヒント"]
