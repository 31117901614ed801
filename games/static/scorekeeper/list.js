// Lists the rounds that are on this phone and not on the sheet.

import { redraw } from "../history/redraw.js";
import { fill, gettext, pgettext } from "../site/words.js";
import { describe } from "./games.js";
import { sheet } from "./page.js";
import { hasLastRound, missing, numberIfAdded, queue, roundToMend } from "./queue.js";
import { UNSAVED, WAITING } from "./rounds.js";
import { isStalled } from "./sending.js";
import { isFragile } from "./storage.js";

// A round that goes straight through is never listed.
const USUAL_WAIT_MS = 1500;
const COMMA = pgettext("between the items of a list", ", ");

const panel = () => document.getElementById("outbox");
const wordsFor = ({ fields, names }) => describe(fields, names ?? sheet().names);

export const titleOf = (round) =>
  fill(gettext("Round %(number)s: %(result)s"), {
    number: round.number,
    result: wordsFor(round).join(COMMA),
  });

function reasonFor({ key, state, reason }) {
  if (state === UNSAVED) return gettext("It was never saved.");
  if (key === roundToMend()?.key) return gettext("It was refused, and is back in the form above.");
  if (state !== WAITING) return reason;
  return queue()[0].state === WAITING
    ? gettext("Not sent yet.")
    : gettext("It waits for the round above.");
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
  part("title").textContent = fill(gettext("Round %(number)s"), round);
  for (const [index, textContent] of wordsFor(round).entries()) {
    const words = Object.assign(document.createElement("bdi"), { textContent });
    part("result").append(index ? COMMA : "", words);
  }
  part("reason").textContent = reasonFor(round);
  part("discard").setAttribute("aria-label", fill(gettext("Discard round %(number)s"), round));
  const offer = fill(gettext("Add as round %(number)s"), { number: numberIfAdded(round) });
  if (mayAdd(round)) part("add").textContent = offer;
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
