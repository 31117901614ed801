// Saved rounds wait on the phone until the server has them. Play can go on without a connection.

import { gettext } from "../site/words.js";
import { keepEarlyTyping, keepTyping, save, showEntry } from "./entry.js";
import { revealList, showList, titleOf } from "./list.js";
import { entryForm, refresh, sheet } from "./page.js";
import {
  add,
  catchUp,
  discard,
  missing,
  queue,
  resendUnconfirmed,
  setDraftAside,
} from "./queue.js";
import { ENTERED, OUTDATED, REFUSED, reread, upgradeOldRounds } from "./rounds.js";
import { send } from "./sending.js";
import { isFragile } from "./storage.js";

const RETRY_MS = 2000;
let isEnding = false;
let hasEntered = false;

function showMissing() {
  isEnding &&= missing().length > 0 && Boolean(document.querySelector("[data-ends]"));
  showList(isEnding);
}

function show() {
  showEntry();
  showMissing();
}

function onAnswer(state) {
  hasEntered ||= state === ENTERED;
  if (state) showEntry();
  showMissing();
  if (state === OUTDATED || (state === REFUSED && !entryForm())) revealList();
}

function showAndSend() {
  show();
  send(onAnswer);
}

function onSubmit(event) {
  if (event.target === entryForm()) {
    event.preventDefault();
    if (!save()) return;
    showAndSend();
    if (queue()[0]?.state === OUTDATED) revealList();
  } else if (event.submitter?.matches("[data-ends]")) {
    setDraftAside();
    isEnding = missing().length > 0;
    if (!isEnding) return;
    event.preventDefault();
    show();
    revealList();
  }
}

function onListClick({ target }) {
  const button = target.closest("#outbox li button");
  const round = button && reread(button.closest("li").dataset);
  if (!round) return;
  const question = gettext("Discard this round for good?");
  if ("add" in button.dataset) add(round);
  else if (confirm(`${question}\n\n${titleOf(round)}`)) discard(round);
  showAndSend();
}

function onRedrawn() {
  catchUp();
  showAndSend();
  // At a large table, the new seating and totals are out of sight above the form.
  if (hasEntered && !missing().length) {
    document.querySelector(".board").scrollIntoView({ block: "nearest" });
  }
  hasEntered = false;
}

export function startOutbox() {
  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#entry")) return;
    keepTyping();
    show();
  });
  document.addEventListener("submit", onSubmit);
  document.addEventListener("click", onListClick);
  document.addEventListener("htmx:afterSwap", onRedrawn);
  // Another tab has changed a round. If it has forgotten one, its sheet is newer than this one.
  addEventListener("storage", ({ newValue }) => {
    show();
    if (!newValue && sheet().isReadable) refresh();
  });
  addEventListener("beforeunload", (event) => {
    if (isFragile() && missing().length) event.preventDefault();
  });
  setInterval(() => {
    showMissing();
    send(onAnswer);
  }, RETRY_MS);

  upgradeOldRounds();
  catchUp();
  resendUnconfirmed();
  keepEarlyTyping();
  showAndSend();
  if (missing().length && !entryForm()?.querySelector("[data-refusal]:not([hidden])")) revealList();
}
