// A round of President is its finishing order: seat numbers, in the field "order". See games.js.

import { fill, gettext, pgettext } from "../site/words.js";

const orderIn = (fields) => fields.order.split(" ").filter(Boolean);
const unplaced = (fields, seats) => seats.filter((seat) => !orderIn(fields).includes(seat));

export const isField = (name) => name === "order";

export const isBlank = (fields) => !fields.order;

export function faultIn(fields, names) {
  const left = unplaced(fields, Object.keys(names)).map((seat) => names[seat]);
  if (left.length <= 1) return "";
  return fill(gettext("These players have no place yet: %(names)s."), {
    names: left.join(pgettext("between the items of a list", ", ")),
  });
}

export function endsSession(rounds, { rounds: length }) {
  return Boolean(length) && rounds.some(({ number }) => number >= length);
}

export function describe(fields, seats, nameOf) {
  const left = unplaced(fields, seats);
  return [...orderIn(fields), ...(left.length === 1 ? left : [])].map(nameOf);
}
