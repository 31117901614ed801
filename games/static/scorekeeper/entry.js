// The form in which a round is entered. It shows a round that was refused, or else the draft.

import { fill, gettext } from "../site/words.js";
import { fieldsOf, showFields } from "./fields.js";
import { faultIn, isBlank } from "./games.js";
import { entryForm, sheet } from "./page.js";
import { draft, hasLastRound, numberOfDraft, roundToMend } from "./queue.js";
import { DRAFT, forget, keep, newKey, WAITING } from "./rounds.js";

const DOUBLE_TAP_MS = 700;
let lastSavedAt = 0;

function roundIn(form) {
  const { address, names } = sheet();
  const round = roundToMend() ?? {
    key: draft()?.key ?? newKey(),
    number: numberOfDraft(),
    state: DRAFT,
  };
  const { seats } = form.dataset;
  return { ...round, address, fields: fieldsOf(form), seats, names, reason: "" };
}

function say(form, text) {
  const notice = form.querySelector("[data-refusal]");
  notice.hidden = !text;
  if (notice.textContent !== text) notice.textContent = text;
}

export function showEntry() {
  const form = entryForm();
  if (!form) return;
  const refused = roundToMend();
  const { fields = {}, reason = "" } = refused ?? draft() ?? {};
  form.hidden = hasLastRound();
  const number = refused?.number ?? numberOfDraft() - Number(form.hidden);
  const heading = document.querySelector("#sheet h1");
  heading.textContent = heading.dataset.wording.replace("#", number);
  form.querySelector("[data-number]").textContent = number;
  form.querySelector(".primary").disabled = false;
  showFields(form, fields);
  const refusal = gettext("Round %(number)s was refused. %(reason)s");
  say(form, refused && reason ? fill(refusal, { number: refused.number, reason }) : reason);
}

export function keepTyping() {
  const round = roundIn(entryForm());
  if (round.state === DRAFT && isBlank(round.fields)) forget(round);
  else keep(round);
}

/** On a slow connection, the form is on the screen before this script has arrived. */
export function keepEarlyTyping() {
  const form = entryForm();
  if (form && !isBlank(fieldsOf(form)) && !draft() && !roundToMend()) keepTyping();
}

/** Returns whether there was a round to save. */
export function save() {
  const round = roundIn(entryForm());
  if (isBlank(round.fields)) {
    if (Date.now() - lastSavedAt > DOUBLE_TAP_MS) {
      say(entryForm(), gettext("Nothing is entered yet."));
    }
    return false;
  }
  const reason = faultIn(round.fields, round.names, sheet().limits);
  lastSavedAt = Date.now();
  keep(reason ? { ...round, reason } : { ...round, state: WAITING, savedAt: lastSavedAt });
  return true;
}
