// Draws the server's clocks: who is awaited and for how much longer, and the count before a race.

import { fill, gettext, ngettext } from "../site/words.js";
import { splash } from "./motion.js";
import { all, me, on, one } from "./page.js";
import { sound } from "./sound.js";

/** A wait that is over this soon, such as for the sweep, would only flicker. */
const SHORTEST_SHOWN = 3;
const HURRIED = 5;
const MOST_NAMED = 2;

let offset = 0;
let counted = 0;
let ticking;

function whoIsAwaited(seats) {
  if (seats.some((seat) => seat.dataset.seat === me().seat)) return gettext("Waiting for you");
  // The marks keep a name in a right-to-left script from reordering the sentence round it.
  const [name, other] = seats.map((seat) => `\u2068${one("bdi", seat).textContent}\u2069`);
  if (!other) return fill(gettext("Waiting for %(name)s"), { name });
  if (seats.length === MOST_NAMED) {
    return fill(gettext("Waiting for %(name)s and %(other)s"), { name, other });
  }
  const count = seats.length - 1;
  const words = ngettext(
    "Waiting for %(name)s and %(count)s other",
    "Waiting for %(name)s and %(count)s others",
    count,
  );
  return fill(words, { name, count });
}

function sayWhoIsAwaited(seats, left, isTimed) {
  const line = one("#awaited");
  if (!line) return;
  let text = seats.length ? whoIsAwaited(seats) : "";
  if (text && left > 0) {
    const words = isTimed
      ? gettext("%(waiting)s · %(seconds)s\u00a0s")
      : gettext("%(waiting)s · anyone may deal in %(seconds)s\u00a0s");
    text = fill(words, { waiting: text, seconds: Math.ceil(left) });
  }
  if (line.textContent !== text) line.textContent = text;
  line.toggleAttribute("data-ui-hurried", isTimed && left <= HURRIED);
}

function draw() {
  const { seats = "", untimed = "", ends = 0, seconds = 0 } = one("#clock i")?.dataset ?? {};
  const left = Math.max(0, Number(ends) - (performance.now() / 1000 + offset));
  const numbers = (seats || untimed).split(" ");
  const awaited = all(".seat").filter((seat) => numbers.includes(seat.dataset.seat));
  for (const seat of all(".seat")) {
    seat.toggleAttribute("data-ui-awaited", awaited.includes(seat));
    const timed = awaited.includes(seat) && Number(seconds);
    if (timed) seat.style.setProperty("--left", (left / Number(seconds)).toFixed(3));
    else seat.style.removeProperty("--left");
  }
  sayWhoIsAwaited(seats && seconds < SHORTEST_SHOWN ? [] : awaited, left, Boolean(seats));
  const count = one("[data-phase=ready]") && !awaited.length ? Math.min(3, Math.ceil(left)) : 0;
  if (count && count !== counted) {
    splash(count, 900);
    sound("count");
  }
  // On a slow line the race can arrive before the last number has gone.
  if (counted && !count) splash("", 0);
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
