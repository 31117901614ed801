// Marks what a guided table's instruction points at. The server says what that is.

import { all, on, one, remembered } from "../games/page.js";

function wanted({ pointsAt, thenAt }) {
  const first = pointsAt ? all(pointsAt) : [];
  const unpicked = first.filter((each) => each.getAttribute("aria-pressed") !== "true");
  return thenAt && !unpicked.length ? all(thenAt) : unpicked;
}

function point() {
  const instruction = one(".instruction")?.dataset ?? {};
  const targets = wanted(instruction);
  for (const each of new Set([...all("[data-ui-pointed]"), ...targets])) {
    each.toggleAttribute("data-ui-pointed", targets.includes(each));
  }
  if (instruction.covers) remembered.set(instruction.covers, "seen");
}

// On the window, these come after the game's own listeners have picked a card.
addEventListener("click", point);
addEventListener("keyup", point);
on("table:updated", point);
