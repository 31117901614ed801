// Draws the server's clocks: a ring on whoever is awaited, and the count before a race.

import { splash } from "./motion.js";
import { all, on, one } from "./page.js";
import { sound } from "./sound.js";

let offset = 0;
let counted = 0;
let ticking;

function draw() {
  const { seats = "", ends = 0, seconds = 0 } = one("#clock i")?.dataset ?? {};
  const left = Math.max(0, Number(ends) - (performance.now() / 1000 + offset));
  for (const seat of all(".seat")) {
    const timed = seats.split(" ").includes(seat.dataset.seat);
    if (timed) seat.style.setProperty("--left", (left / Number(seconds)).toFixed(3));
    else seat.style.removeProperty("--left");
  }
  const count = one("[data-phase=ready]") && !seats ? Math.min(3, Math.ceil(left)) : 0;
  if (count && count !== counted) {
    splash(count, 900);
    sound("count");
  }
  counted = count;
  clearTimeout(ticking);
  if (left > 0) ticking = setTimeout(draw, 100);
}

export function runClocks() {
  on("signal:ping", ({ now }) => {
    offset = Number(now) - performance.now() / 1000;
  });
  on("table:updated", draw);
}
