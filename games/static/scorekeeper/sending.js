// Sends saved rounds, in order, until the server has answered for each.

import { csrfToken, refresh, sheet } from "./page.js";
import { queue } from "./queue.js";
import { ENTERED, keep, OUTDATED, REFUSED, reread, WAITING } from "./rounds.js";

const PATIENCE_MS = 8000;
const OUTCOMES = { 204: ENTERED, 409: OUTDATED, 422: REFUSED };

let sending = false;
let stalled = false;

export const isStalled = () => stalled;

async function post({ key, number, fields, seats = "", insist }) {
  const csrfmiddlewaretoken = csrfToken();
  const body = new URLSearchParams({ ...fields, key, number, seats, csrfmiddlewaretoken });
  if (insist) body.set("insist", "yes");
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(sheet().action, { method: "POST", body, signal });
    return { state: OUTCOMES[response.status], reason: await response.text() };
  } catch {
    return {};
  }
}

/** Calls `onAnswer` with each round's new state, or with none if it must be sent again. */
export async function send(onAnswer) {
  const [round] = queue();
  if (sending || round?.state !== WAITING || !sheet().action) return;
  sending = true;
  const { state, reason } = await post(round);
  sending = false;
  stalled = !state;
  // Meanwhile it may have been discarded or renumbered, here or in another tab.
  const now = reread(round);
  const isAsSent = JSON.stringify(now) === JSON.stringify(round);
  if (state && now && (isAsSent || state === ENTERED)) {
    keep({ ...round, state, reason, insist: false });
  }
  onAnswer(state);
  // With no answer too: a log-in elsewhere may have spoilt this page's token.
  refresh();
  if (state) send(onAnswer);
}
