// This sheet's rounds on this phone: their order, their numbers, and what their user does to them.

import { endsSession } from "./games.js";
import { entryForm, sheet } from "./page.js";
import { allRounds, DRAFT, ENTERED, forget, keep, REFUSED, UNSAVED, WAITING } from "./rounds.js";

function rounds() {
  const { address } = sheet();
  return allRounds().filter((round) => round.address === address);
}

const without = (...states) => rounds().filter(({ state }) => !states.includes(state));
const after = (earlier) => Math.max(sheet().next, ...earlier.map(({ number }) => number + 1));

export const draft = () => rounds().find(({ state }) => state === DRAFT);
/** Those that are not on the sheet, and that the form has finished with. */
export const missing = () => without(DRAFT, ENTERED);
/** Those that were saved. They go in this order, and each holds up the ones behind it. */
export const queue = () => without(DRAFT, UNSAVED, ENTERED);
export const numberOfDraft = () => after(without(DRAFT, UNSAVED));

export function numberIfAdded({ state }) {
  if (state === UNSAVED) return numberOfDraft();
  return after(rounds().filter(({ state }) => state === ENTERED));
}

export function roundToMend() {
  const [first] = queue();
  return first?.state === REFUSED && entryForm() ? first : undefined;
}

export function hasLastRound() {
  const saved = without(DRAFT, UNSAVED);
  const { next, limits } = sheet();
  const fits = ({ state, number }, index) =>
    [WAITING, ENTERED].includes(state) && number === next + index;
  return saved.length > 0 && saved.every(fits) && endsSession(saved, limits);
}

/** Sends a round as the sheet's next one, with those that were saved after it. */
export function add(round) {
  const first = numberIfAdded(round);
  const moving = round.state === UNSAVED ? [round] : queue();
  for (const [index, each] of moving.entries()) {
    keep({ ...each, number: first + index, state: WAITING, reason: "", insist: true });
  }
  if (draft()) keep({ ...draft(), number: numberOfDraft() });
}

export function discard(round) {
  forget(round);
  // Where the sheet has its own round of that number, the later ones leave no gap.
  if (round.state === UNSAVED || round.number < sheet().next) return;
  for (const later of queue().filter(({ number }) => number > round.number)) {
    keep({ ...later, number: later.number - 1 });
  }
}

export function setDraftAside() {
  if (draft()) keep({ ...draft(), state: UNSAVED });
}

/** For when the page has just come from the server. */
export function catchUp() {
  const { keys } = sheet();
  for (const round of rounds().filter(({ key }) => keys.includes(key))) forget(round);
  if (!draft()) return;
  // If a round has been entered since the draft was begun, the draft may be that very round.
  if (!entryForm() || draft().number < numberOfDraft()) setDraftAside();
  // Only if it must be: another tab may be saving the draft, and writing it back would undo that.
  else if (draft().number > numberOfDraft()) keep({ ...draft(), number: numberOfDraft() });
}

/** A server that was restored from a backup can lack a round that it once took. */
export function resendUnconfirmed() {
  if (!sheet().isReadable) return;
  for (const round of rounds().filter(({ state }) => state === ENTERED)) {
    keep({ ...round, state: WAITING });
  }
}
