// Starts a table's page, and sends what its buttons ask for.

import "../history/watch.js";
import { runClocks } from "./clock.js";
import { giveCues } from "./cues.js";
import { listenForKeys } from "./keys.js";
import { takeNewRules } from "./own-rules.js";
import { all, me, on, onClick, one, remembered, toast } from "./page.js";
import { keepRulesInStep, withRulesSaved } from "./setup.js";
import { connect, move, send } from "./socket.js";
import { sound } from "./sound.js";
import { keepTalking } from "./talk.js";

const DOUBLE_TAP_MS = 600;
const TIME_TO_READ_THE_SCORE = 5000;
const isBigScreen = document.body.matches(".big-screen");
let lastTap;
let moment;
let ending = "";
let movesOn;

function forgetSent() {
  for (const element of all("[data-ui-sent]:not([data-slot])")) {
    element.removeAttribute("data-ui-sent");
  }
}

onClick("[data-move]:not([data-ui-sent])", (button) => {
  button.toggleAttribute("data-ui-sent", move(button.dataset.move));
});

/** When a row comes or goes, another button slides under the second half of a double tap. */
function isStrayTap(button, { x, y, timeStamp, detail: isByPointer }) {
  const last = lastTap;
  lastTap = { button, x, y, timeStamp };
  if (!isByPointer || !last || last.button === button) return false;
  return timeStamp - last.timeStamp < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < 20;
}

onClick("[data-do]", (button, tap) => {
  if (isStrayTap(button, tap)) return;
  const { confirm: question, name, level, emoji, text } = button.dataset;
  if (question && !confirm(question)) return;
  const command = { do: button.dataset.do, name, level, emoji, text };
  for (const key of ["seat", "to", "who", "held", "bots", "on"]) {
    if (key in button.dataset) command[key] = Number(button.dataset[key]);
  }
  const ask = (rules) => send({ ...command, rules }) && button.setAttribute("aria-busy", "true");
  if (command.do === "end") movesOn = false;
  if (command.do === "start") withRulesSaved(button.dataset.rules, ask);
  else ask();
  if ("close" in button.dataset) one("#menu").close();
});

onClick("[data-open]", (button) => one(`#${button.dataset.open}`).showModal());
onClick("dialog", (dialog, { target, clientX: x, clientY: y }) => {
  const box = dialog.getBoundingClientRect();
  const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
  if (target === dialog && outside) dialog.close();
});

on("signal:refused", ({ text, stale }) => {
  forgetSent();
  if (stale) return;
  toast(text);
  sound("refused");
});

/** When the game has made way for newcomers, everyone goes to the next without being asked. */
function moveOnWithTheOthers() {
  // Not those who only look back at it. A newcomer's own arrival may be what ended it.
  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  movesOn ??= !("over" in me() && (me().seat || cameBack));
  if (!movesOn || !one("#banners [data-key^=move_on]")) return;
  movesOn = false;
  setTimeout(() => one("#afterwards form .primary")?.click(), TIME_TO_READ_THE_SCORE);
}

on("table:updated", ({ fresh }) => {
  moveOnWithTheOthers();
  for (const button of all("[data-do][aria-busy]")) button.removeAttribute("aria-busy");
  const now = one("#clock i").dataset.moment;
  if (now !== moment || fresh) forgetSent();
  moment = now;
  const reached = "over" in me() ? `over ${me().rematch}` : "";
  if (reached !== ending && !isBigScreen) htmx.trigger("#afterwards", "ended");
  if (me().rematch && isBigScreen) location.reload();
  ending = reached;
  const awards = one("#awards:not([data-ui-asked])");
  if (awards) {
    awards.dataset.uiAsked = "";
    htmx.ajax("GET", awards.dataset.address, { source: awards, target: awards });
  }
});

on("preferences", ({ fourColours, autoPass }) => {
  document.documentElement.classList.toggle("four-colours", fourColours);
  document.body.toggleAttribute("data-auto-pass", autoPass);
});

for (const box of all("[data-setting]")) {
  const apply = () => {
    if (box.dataset.setting === "chat") one("#talk").toggleAttribute("data-ui-muted", !box.checked);
  };
  box.checked = remembered.get(box.dataset.setting) !== "false";
  apply();
  box.addEventListener("change", () => {
    remembered.set(box.dataset.setting, box.checked);
    apply();
  });
}

runClocks();
giveCues();
keepTalking();
if (!isBigScreen) {
  listenForKeys();
  keepRulesInStep();
  takeNewRules();
}
connect();
