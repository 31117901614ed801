// Saved rounds wait here, in order, until the server has them. Play can go on without a connection.

import { drafts, fieldsOf, fill, keepDraft } from "./drafts.js";

const RETRY_MS = 2000;
const DOUBLE_TAP_MS = 700;
const PATIENCE_MS = 8000;
const [SAVED, TOO_LATE, REFUSED] = [204, 409, 422];

const outbox = document.getElementById("outbox");
const sheet = () => document.getElementById("sheet");
// The sheet on the page may be older than the server's last answer.
let lastSaved = 0;
let lastSavedWhenAsked = 0;
let savedAt = 0;
let sending = false;

function roundToEnter() {
  let number = Math.max(Number(sheet().dataset.next), lastSaved + 1);
  while (drafts()[number]?.saved) number += 1;
  return number;
}

function showEntry() {
  const form = document.getElementById("entry");
  if (!form) return;
  const number = roundToEnter();
  form.querySelector("[data-number]").textContent = number;
  form.querySelector(".primary").disabled = false;
  const { fields = {}, refusal } = drafts()[number] ?? {};
  fill(form, fields);
  if (refusal) say("refusal", refusal);
}

/** On a slow connection, the form is on the screen before this script has arrived. */
function keepWhatIsTyped() {
  const typed = [...document.querySelectorAll("#entry input")].find(
    (input) => input.value !== input.defaultValue || input.checked !== input.defaultChecked,
  );
  const number = roundToEnter();
  if (typed && !drafts()[number]) keepDraft(number, { fields: fieldsOf(typed.form) });
}

function say(notice, text) {
  for (const each of outbox.querySelectorAll(".notice")) each.hidden = !(notice in each.dataset);
  if (text) outbox.querySelector("[data-refusal]").textContent = text;
}

async function post(number, fields) {
  const csrfmiddlewaretoken = outbox.querySelector("input").value;
  const body = new URLSearchParams({ ...fields, number, csrfmiddlewaretoken });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const response = await fetch(outbox.dataset.action, { method: "POST", body, signal });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0 };
  }
}

async function send() {
  const waiting = Object.entries(drafts()).find(([, draft]) => draft.saved);
  // A refused round is mended before the rounds after it are sent.
  if (sending || !waiting || waiting[0] > roundToEnter()) return;
  const [number, { fields }] = waiting;
  sending = true;
  const { status, text } = await post(number, fields);
  sending = false;
  if (status === REFUSED) {
    keepDraft(number, number < Number(sheet().dataset.next) ? null : { fields, refusal: text });
    say("refusal", text);
    showEntry();
  } else if (status === SAVED || status === TOO_LATE) {
    keepDraft(number, null);
    if (status === SAVED) lastSaved = Number(number);
    say(status === SAVED ? "" : "refusal", text);
    htmx.trigger(sheet(), "refresh");
    send();
  } else {
    say(status === 403 || status === 404 ? "shutOut" : "waiting");
  }
}

export function startOutbox() {
  if (!outbox) return;
  document.addEventListener("input", ({ target }) => {
    const form = target.closest("#entry");
    if (!form) return;
    keepDraft(roundToEnter(), { fields: fieldsOf(form) });
    outbox.querySelector("[data-refusal]").hidden = true;
  });
  document.addEventListener("submit", (event) => {
    if (event.target.id !== "entry") return;
    event.preventDefault();
    if (!drafts()[roundToEnter()]) {
      if (event.timeStamp - savedAt > DOUBLE_TAP_MS) say("refusal", "Nothing is entered yet.");
      return;
    }
    savedAt = event.timeStamp;
    keepDraft(roundToEnter(), { fields: fieldsOf(event.target), saved: true });
    showEntry();
    send();
  });
  document.addEventListener("htmx:beforeRequest", () => {
    lastSavedWhenAsked = lastSaved;
  });
  document.addEventListener("htmx:beforeSwap", (event) => {
    // This sheet may lack a round saved since it was asked for. A newer request is queued.
    if (lastSavedWhenAsked !== lastSaved) event.preventDefault();
  });
  document.addEventListener("htmx:afterSwap", () => {
    // At a large table, the new seating and totals are out of sight above the form.
    if (lastSaved) sheet().querySelector(".board").scrollIntoView({ block: "nearest" });
    lastSaved = 0;
    showEntry();
  });
  setInterval(send, RETRY_MS);
  keepWhatIsTyped();
  showEntry();
  send();
}
