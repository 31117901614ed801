// The keys that both games share. Any other is passed on as a "table:key" event.

import { all, emit, one } from "./page.js";
import { openTalk } from "./talk.js";

function step(by) {
  const slapping = one("[data-phase=slap]");
  const row = all(slapping ? ".pile:not(.taken)" : "#hand button");
  const index = row.indexOf(document.activeElement);
  row.at(index < 0 ? Math.min(0, by) : (index + by) % row.length)?.focus();
}

const ACTIONS = {
  " ": () => one("[data-main]")?.click(),
  ARROWLEFT: () => step(-1),
  ARROWRIGHT: () => step(1),
  Y: () => one("#banners button")?.click(),
  M: () => one("#menu").showModal(),
  "?": () => one("#keys").showModal(),
  "/": () => {
    openTalk(true);
    one("#chat input").focus();
  },
};

function pressed(event) {
  if (event.key === "Escape" && !one("dialog[open]")) {
    openTalk(false);
    if (event.target.closest("#talk")) event.target.blur();
  }
  const busy = event.target.closest("input, select, textarea") || one("dialog[open]");
  if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toUpperCase();
  // Space still presses any other button that has the focus.
  if (key === " " && event.target.closest(".button, summary")) return;
  if (key in ACTIONS) {
    event.preventDefault();
    ACTIONS[key]();
  } else if (!event.repeat) {
    emit("table:key", key);
  }
}

export function listenForKeys() {
  addEventListener("keydown", pressed);
}
