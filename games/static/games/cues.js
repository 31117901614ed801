// Gets a player's attention when the table wants it, and teaches a newcomer as they go.

import { fill, gettext } from "../site/words.js";
import { all, me, on, onClick, one, remembered } from "./page.js";
import { buzz, sound } from "./sound.js";

const TITLE = document.title;
let awaited = false;
let wakeLock;
let tip;

function cueTurn() {
  const now = Boolean(one("[data-my-turn]"));
  if (now && !awaited) {
    sound("turn");
    buzz(60);
  }
  awaited = now;
  document.title = now ? fill(gettext("● Your move · %(title)s"), { title: TITLE }) : TITLE;
}

async function stayAwake() {
  if (document.hidden || "over" in me()) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

function dismissTip() {
  remembered.set(tip.dataset.tip, "seen");
  tip.remove();
  tip = null;
}

const applies = ({ dataset: { when, unless } }) => one(when) && !(unless && one(unless));

/** The first that applies. An earlier tip puts a later one off, which then counts as unread. */
function showTip() {
  if (tip && !applies(tip)) dismissTip();
  if (!me().seat) return;
  tip = all(".tip").find((each) => !remembered.get(each.dataset.tip) && applies(each));
  for (const each of all(".tip")) each.hidden = each !== tip;
  if (tip && !one("button", tip)) {
    const button = Object.assign(document.createElement("button"), { textContent: "×" });
    button.setAttribute("aria-label", gettext("Got it"));
    button.className = "button quiet";
    tip.append(button);
  }
}

export function giveCues() {
  on("table:updated", () => {
    cueTurn();
    showTip();
    if ("over" in me()) wakeLock?.release();
  });
  on("table:connected", stayAwake);
  on("table:added", (element) => {
    if (element.closest("#result")) sound("result");
    if (element.querySelector("[data-do=acknowledge]")) {
      sound("order");
      buzz([80, 60, 80]);
    }
  });
  onClick(".tip button", dismissTip);
}
