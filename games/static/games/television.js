// Keeps everything in sight on the big screen, which nobody can scroll.

import { all, on, one } from "./page.js";

const SMALLEST = 0.5;

const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

function fit() {
  // In play, the games measure their own cards and seats.
  const inPlay = one("[data-ui-stage=playing]:not([data-ui-between-rounds])");
  for (let shrink = 1; shrink >= SMALLEST; shrink -= 0.04) {
    document.body.style.setProperty("--shrink", shrink);
    if (inPlay || !all("main, .waiting, #result > *").some(overflows)) return;
  }
}

on("table:updated", fit);
on("htmx:afterSettle", fit);
addEventListener("resize", fit);
