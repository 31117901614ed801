// Laying cards and slapping piles. A tap names only the card; a drag names the pile too.

import { gettext } from "../../site/words.js";
import { FINGER } from "../hand.js";
import { pickedBy } from "../keys.js";
import { flyIn, flyOut, land, shake } from "../motion.js";
import { all, me, on, onClick, one, toast } from "../page.js";
import { move } from "../socket.js";
import { buzz, sound } from "../sound.js";
import { fitCards, GLIDE_MS } from "./fit.js";

const DRAG_PIXELS = 14;
const MILLISECONDS_TO_NOTICE = 800;
const IN_HAND = "#hand [data-card]:not([data-ui-sent])";

/** For each finger that is down, the card that it touched and where. */
const touches = new Map();
let arrivals = [];
let unlock;
let lastCardTap;
/** The cards that were held as the race ended, and when this page heard that it had. */
let race = { cards: [], endedAt: 0 };

function lay(button, pile) {
  if (one("#hand[data-ui-locked]") || !one("[data-phase=race]")) return;
  const { card, slot } = button.dataset;
  const keys = { cards: [card], slot: Number(slot), pile: pile && Number(pile.dataset.pile) };
  if (!move("lay", keys)) return;
  flyOut(one(".card", button), pile ?? one(".middle"), 160);
  button.dataset.uiSent = "";
}

function slap(pile) {
  if (one("[data-phase=slap]") && me().seat && move("slap", { pile: Number(pile.dataset.pile) })) {
    pile.dataset.uiSent = "";
    buzz(30);
  }
}

/** The piles come to where the hand was, under a finger that is on its way or taps twice. */
function wasMeantForACard({ x, y, timeStamp }) {
  if (performance.now() - race.endedAt < GLIDE_MS) return true;
  if (!lastCardTap || timeStamp - lastCardTap.timeStamp > MILLISECONDS_TO_NOTICE) return false;
  return Math.hypot(x - lastCardTap.x, y - lastCardTap.y) < FINGER;
}

addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  const [button, pile] = [IN_HAND, ".pile"].map((selector) => event.target.closest(selector));
  if (button) touches.set(event.pointerId, { button, x: event.clientX, y: event.clientY });
  if (button) lastCardTap = event;
  if (pile && !wasMeantForACard(event)) slap(pile);
});

addEventListener("pointermove", (event) => {
  const touch = touches.get(event.pointerId);
  if (!touch) return;
  const [x, y] = [event.clientX - touch.x, event.clientY - touch.y];
  touch.distance = Math.hypot(x, y);
  if (touch.distance > DRAG_PIXELS) touch.button.dataset.uiDragged = "";
  if ("uiDragged" in touch.button.dataset)
    touch.button.style.transform = `translate(${x}px, ${y}px)`;
});

function letGo(event) {
  const { button, distance = 0 } = touches.get(event.pointerId) ?? {};
  if (!button) return;
  touches.delete(event.pointerId);
  const under = document.elementsFromPoint(event.clientX, event.clientY);
  const place = under.find((element) => element.matches(".place"));
  // A hurried tap slides a little, and is still a tap.
  if (event.type === "pointerup" && (place || distance < button.offsetWidth * 0.75)) {
    lay(button, place?.matches(".pile") ? place : undefined);
  }
  delete button.dataset.uiDragged;
  button.style.transform = "";
}

addEventListener("pointerup", letGo);
addEventListener("pointercancel", letGo);
// A click that no pointer made comes from a keyboard or a screen reader.
onClick(IN_HAND, (button, event) => event.detail === 0 && lay(button));
onClick(".pile", (pile, event) => event.detail === 0 && slap(pile));

function layByKey(key) {
  const wanted = pickedBy(key);
  const buttons = all(IN_HAND).filter(({ dataset }) => dataset.card.startsWith(wanted));
  const awaited = buttons.find(({ dataset }) => one(`[data-awaits="${dataset.card}"]`));
  const costly = buttons.find(({ dataset }) => dataset.card === "4C");
  const button = awaited ?? costly ?? buttons.pop();
  if (button) lay(button);
}

function slapByKey(key) {
  const pile = all(".pile")[Number(key) - 1];
  if (!pile) return;
  // Digits name cards too, and a finger that was on its way to one cannot stop at once.
  const justEnded = performance.now() - race.endedAt < MILLISECONDS_TO_NOTICE;
  if (justEnded && race.cards.some((card) => card.startsWith(pickedBy(key))))
    toast(gettext("The race is over."));
  else slap(pile);
}

function followRace() {
  if (one("[data-phase=race]")) {
    race = { cards: all("#hand [data-card]").map(({ dataset }) => dataset.card), endedAt: 0 };
  } else {
    race.endedAt ||= performance.now();
  }
}

on("table:key", (key) => (one("[data-phase=slap]") ? slapByKey(key) : layByKey(key)));

function takeBack(button) {
  delete button.dataset.uiSent;
  flyIn(button, one(".middle"), { duration: 160 });
}

on("signal:refused", ({ slot, locked }) => {
  const button = one(`#hand [data-slot="${slot}"]`);
  if (button) takeBack(button);
  if (!locked) return;
  const hand = one("#hand");
  hand.dataset.uiLocked = "";
  shake(hand);
  clearTimeout(unlock);
  unlock = setTimeout(() => delete hand.dataset.uiLocked, Number(locked));
});

on("table:connected", () => {
  for (const button of all("#hand [data-ui-sent]")) takeBack(button);
});
on("table:added", (element) => arrivals.push(element));
on("table:updated", ({ fresh }) => {
  followRace();
  fitCards();
  const arrived = (selector) => (fresh ? [] : arrivals.filter((each) => each.matches(selector)));
  for (const top of arrived(".top")) land(top);
  if (arrived(".top").length) sound("card");
  if (arrived(".slap").length) sound("slap");
  arrivals = [];
});
new ResizeObserver(() => requestAnimationFrame(fitCards)).observe(one("#stage"));
