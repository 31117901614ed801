// Keeps everything in sight on the big screen, which nobody can scroll.

import { all, on, one } from "./page.js";

const SMALLEST = 0.5;
const STEP = 0.04;
const MS_A_REMINDER = 15_000;
let reminders = 0;

const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

/** Sets a style's property to the largest scale that fits, or else to the smallest. */
function shrinkUntil(fits, element, property) {
  for (let scale = 1; scale >= SMALLEST; scale -= STEP) {
    element.style.setProperty(property, scale);
    if (fits()) return;
  }
}

function fit() {
  // In play, the games measure their own cards and seats.
  const inPlay = one("[data-ui-stage=playing]:not([data-ui-between-rounds])");
  const fits = () => inPlay || !all("main, .waiting, #result > *").some(overflows);
  shrinkUntil(fits, document.body, "--shrink");
}

/** The lines stand on the box's floor, so too many of them would lose their tops. */
function fitChat() {
  const first = one(".spoken");
  if (first) shrinkUntil(() => first.offsetTop >= 0, one("#spoken"), "--shrink-chat");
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
