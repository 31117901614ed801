// Keeps everything in sight on the big screen, which nobody can scroll.

import { all, on, one } from "./page.js";

const SMALLEST = 0.5;
const MS_A_REMINDER = 15_000;
let reminders = 0;

const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

function fit() {
  // In play, the games measure their own cards and seats.
  const inPlay = one("[data-ui-stage=playing]:not([data-ui-between-rounds])");
  for (let shrink = 1; shrink >= SMALLEST; shrink -= 0.04) {
    document.body.style.setProperty("--shrink", shrink);
    if (inPlay || !all("main, .waiting, #result > *").some(overflows)) return;
  }
}

/** The lines stand on the box's floor, so too many of them would lose their tops. */
function fitChat() {
  const [box, first] = [one("#spoken"), one(".spoken")];
  for (let shrink = 1; first && shrink >= SMALLEST; shrink -= 0.05) {
    box.style.setProperty("--shrink-chat", shrink);
    if (first.offsetTop >= 0) return;
  }
}

/** There is no menu here, so the group's written rules take turns beside the felt. */
function remind() {
  const rules = all("#rules [data-written], #added-rules [data-written]");
  const words = rules[reminders % rules.length]?.childNodes ?? [];
  one("#reminder").replaceChildren(...[...words].map((node) => node.cloneNode(true)));
}

setInterval(() => {
  reminders += 1;
  remind();
}, MS_A_REMINDER);
on("table:updated", remind);
on("table:updated", fitChat);
on("table:updated", fit);
on("htmx:afterSettle", fit);
addEventListener("resize", fit);
