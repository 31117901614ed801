// The rounds that this browser holds. One is forgotten only when the sheet shows its key, or when
// its user discards it. Each is stored by itself, so that two tabs cannot overwrite each other's.
//
// A round has a key, its sheet's address, a number, the form's fields, the seats and names that
// the form showed, and one of these states.

import { isBlank } from "./games.js";
import { erase, namesFrom, read, write } from "./storage.js";

/** In the form. */
export const DRAFT = "draft";
/** A draft that the form has moved on from. */
export const UNSAVED = "unsaved";
/** To be sent, once those before it have been. */
export const WAITING = "waiting";
/** Impossible as it stands, so it goes back into the form. */
export const REFUSED = "refused";
/** The sheet changed before it arrived, so its user must add it or discard it. */
export const OUTDATED = "outdated";
/** On the server, and not yet on the page. */
export const ENTERED = "entered";

const nameOf = ({ key }) => `round:${key}`;

export const keep = (round) => write(nameOf(round), round);
export const forget = (round) => erase(nameOf(round));
export const reread = (round) => read(nameOf(round));

// crypto.randomUUID needs HTTPS, which a server at home does not have.
export function newKey() {
  const parts = crypto.getRandomValues(new Uint32Array(4));
  return [...parts].map((part) => part.toString(36)).join("");
}

export function allRounds() {
  const rounds = namesFrom("round:").map(read).filter(Boolean);
  return rounds.sort((one, other) => one.number - other.number);
}

/** Earlier versions kept all of a sheet's rounds in one item, by their numbers. */
export function upgradeOldRounds() {
  for (const name of namesFrom("drafts:")) {
    const address = name.match(/^drafts:(.*\/sheets\/\d+\/)$/)?.[1];
    if (!address) continue;
    const old = Object.entries(read(name) ?? {}).filter(([, { fields }]) => !isBlank(fields));
    const stored = old.map(([number, { fields, saved, refusal }], index) => {
      const unsaved = index === old.length - 1 ? DRAFT : UNSAVED;
      const state = saved ? WAITING : refusal ? REFUSED : unsaved;
      return keep({
        key: newKey(),
        address,
        number: Number(number),
        fields,
        state,
        reason: refusal,
      });
    });
    if (stored.every(Boolean)) erase(name);
  }
}
