// Lists the rounds that are on this phone and not on the sheet.

import { redraw } from "../history/redraw.js";
import { inWords } from "./fields.js";
import { sheet } from "./page.js";
import { hasLastRound, missing, numberIfAdded, queue, roundToMend } from "./queue.js";
import { UNSAVED, WAITING } from "./rounds.js";
import { isStalled } from "./sending.js";
import { isFragile } from "./storage.js";

// A round that goes straight through is never listed.
const USUAL_WAIT_MS = 1500;

const panel = () => document.getElementById("outbox");
const wordsFor = ({ fields, names }) => inWords(fields, names ?? sheet().names);

export const titleOf = (round) => `Round ${round.number}: ${wordsFor(round).join(", ")}`;

function reasonFor({ key, state, reason }) {
  if (state === UNSAVED) return "It was never saved.";
  if (key === roundToMend()?.key) return "It was refused, and is back in the form above.";
  if (state !== WAITING) return reason;
  return queue()[0].state === WAITING ? "Not sent yet." : "It waits for the round above.";
}

function mayAdd({ key, state }) {
  const { action, isFinished } = sheet();
  if (!action || isFinished || state === WAITING || key === roundToMend()?.key) return false;
  return state === UNSAVED || key === queue()[0].key;
}

function itemFor(round) {
  const item = panel().querySelector("template").content.firstElementChild.cloneNode(true);
  const part = (name) => item.querySelector(`[data-${name}]`);
  item.dataset.key = round.key;
  part("title").textContent = `Round ${round.number}`;
  for (const [index, textContent] of wordsFor(round).entries()) {
    const words = Object.assign(document.createElement("bdi"), { textContent });
    part("result").append(index ? ", " : "", words);
  }
  part("reason").textContent = reasonFor(round);
  part("discard").setAttribute("aria-label", `Discard round ${round.number}`);
  if (mayAdd(round)) part("add").textContent = `Add as round ${numberIfAdded(round)}`;
  else part("add").remove();
  return item;
}

/** `isEnding` if its user has just tried to end the session. */
export function showList(isEnding) {
  const rounds = missing();
  const mayWrite = Boolean(sheet().action);
  const isOnItsWay = ({ state, savedAt }) =>
    mayWrite && state === WAITING && !isStalled() && Date.now() - savedAt < USUAL_WAIT_MS;
  panel().hidden = !rounds.length || (!isEnding && rounds.every(isOnItsWay));

  const list = panel().querySelector("ul");
  const fresh = list.cloneNode();
  fresh.append(...rounds.map(itemFor));
  redraw(list, fresh);

  const notes = {
    question: rounds.some(mayAdd) && !isEnding,
    waiting: mayWrite && queue()[0]?.state === WAITING && !hasLastRound() && !isFragile(),
    last: hasLastRound(),
    fragile: isFragile(),
    ending: isEnding,
  };
  for (const note of panel().querySelectorAll("[data-note]")) {
    note.hidden = !notes[note.dataset.note];
  }
}

export const revealList = () => panel().scrollIntoView({ block: "nearest" });
