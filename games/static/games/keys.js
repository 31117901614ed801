// The keys that both games share. Any other is passed on as a "table:key" event.

import { all, emit, on, one } from "./page.js";
import { openTalk } from "./talk.js";

function step(by) {
  const slapping = one("[data-phase=slap]");
  const row = all(slapping ? ".pile:not(.taken)" : "#hand button");
  const index = row.indexOf(document.activeElement);
  const next = index < 0 ? Math.min(0, by) : index + by;
  row[(next + row.length) % row.length]?.focus();
}

const STEPS = { ARROWLEFT: -1, ARROWRIGHT: 1 };

const ACTIONS = {
  " ": () => one("[data-main]")?.click(),
  Y: () => one("#banners button")?.click(),
  M: () => one("#menu").showModal(),
  "?": () => one("#keys").showModal(),
  "/": () => {
    openTalk(true);
    one("#chat input").focus();
  },
};

/** How the names of the cards that a key picks begin: "Q" for D, where that is on the queens. */
export function pickedBy(key) {
  const listed = all("#keys [data-picks]").find(({ textContent }) => textContent === key);
  return listed?.dataset.picks ?? { 0: "T", "*": "X" }[key] ?? key;
}

function pressed(event) {
  if (event.key === "Escape" && !one("dialog[open]")) {
    openTalk(false);
    if (event.target.closest("#talk")) event.target.blur();
  }
  const busy = event.target.closest("input, select, textarea") || one("dialog[open]");
  if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toUpperCase();
  // A key that is held down would go on to press whatever comes next: a card, or the next deal.
  if (event.repeat && (key === "ENTER" || key in ACTIONS)) return event.preventDefault();
  // Space still presses any other button that has the focus.
  if (key === " " && event.target.closest(".button, summary")) return;
  if (key in STEPS) {
    event.preventDefault();
    step(STEPS[key]);
  } else if (key in ACTIONS) {
    event.preventDefault();
    ACTIONS[key]();
  } else if (!event.repeat) {
    emit("table:key", key);
  }
}

/** Where the focus is in the game, and then the cards beside it, the nearest first. */
let heirs = [];

function noteFocus({ target }) {
  const hand = all("#hand button");
  const index = hand.indexOf(target);
  const beside = index < 0 ? [] : [...hand.slice(index + 1), ...hand.slice(0, index).reverse()];
  heirs = target.matches("#stage :focus-visible") ? [target, ...beside] : [];
}

/** Never to a pile or a player, where an Enter meant for a card would slap or give an order. */
function restoreFocus() {
  const usable = (element) => element.isConnected && !element.disabled && !element.hidden;
  const focused = document.activeElement;
  if (!heirs.length || (focused !== document.body && usable(focused))) return;
  (heirs.find(usable) ?? one("#hand button"))?.focus({ preventScroll: true });
}

export function listenForKeys() {
  addEventListener("keydown", pressed);
  addEventListener("focusin", noteFocus);
  addEventListener("pointerdown", () => {
    heirs = [];
  });
  on("table:updated", restoreFocus);
}
