// Copies of the feed's newest lines, for those who are looking at the felt.

import { all, MS_A_LETTER, one } from "./page.js";

const SPOKEN_KEPT = 3;
const LEAST_MS = { spoken: 12_000, said: 4_000 };

const wordsOf = (line) =>
  [...line.childNodes].filter((node) => node.nodeName !== "BUTTON").map((n) => n.cloneNode(true));

/** It removes itself once there has been time to read it. */
function copyOf(line, tag, className, afterwards) {
  const copy = Object.assign(document.createElement(tag), { className });
  copy.dataset.copies = line.dataset.line;
  copy.append(...wordsOf(line));
  const lasts = LEAST_MS[className] + MS_A_LETTER * one("span", line).textContent.length;
  setTimeout(() => {
    copy.remove();
    afterwards?.();
  }, lasts);
  return copy;
}

/** Moves wait out of sight behind a line of chat, where a screen reader still hears them. */
function giveWay() {
  one("#ticker .moves")?.classList.toggle("unseen", Boolean(one("#ticker .said")));
}

export function showMoves(lines) {
  const moves = Object.assign(document.createElement("span"), { className: "moves" });
  moves.append(...lines.flatMap((line) => [...wordsOf(line), " "]));
  one("#ticker .moves")?.remove();
  one("#ticker").append(moves);
  giveWay();
}

export function showChat(line) {
  const spoken = one("#spoken");
  if (spoken) {
    spoken.append(copyOf(line, "p", "spoken"));
    for (const old of all(".spoken", spoken).slice(0, -SPOKEN_KEPT)) old.remove();
  } else {
    one("#ticker .said")?.remove();
    one("#ticker").prepend(copyOf(line, "span", "said", giveWay));
    giveWay();
  }
}

/** After a speaker has been renamed, hidden or removed. */
export function reviseCopies() {
  for (const copy of all("[data-copies]")) {
    const line = one(`#feed [data-line="${copy.dataset.copies}"]:not([hidden])`);
    if (line) copy.replaceChildren(...wordsOf(line));
    else copy.remove();
  }
  giveWay();
}
