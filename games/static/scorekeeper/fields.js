// A round as its form's fields: "order" in President, "pile-N" and "fours-N" in Abroasta.

import { paintPicker } from "./picker.js";

const isEntry = (name) => /^(order|pile-\d+|fours-\d+)$/.test(name);

export const fieldsOf = (form) =>
  Object.fromEntries([...new FormData(form)].filter(([name]) => isEntry(name)));

export const isBlank = (fields) =>
  Object.entries(fields).every(([name, value]) => !value || (value === "0" && /^fours/.test(name)));

export const orderIn = (fields) => fields.order.split(" ").filter(Boolean);
export const foursOf = (fields, seat) => Number(fields[`fours-${seat}`] ?? 0);

export function fill(form, fields) {
  for (const control of [...form.elements].filter(({ name }) => isEntry(name))) {
    const value = fields[control.name];
    const text = value ?? control.options?.[0].value ?? "";
    if (control.type === "checkbox") control.checked = value !== undefined;
    else if (control.value !== text) control.value = text;
  }
  paintPicker(form);
}

/** A few words for each player. `names` go by seat number. */
export function inWords(fields, names) {
  const nameOf = (seat) => names[seat] ?? `Seat ${Number(seat) + 1}`;
  if ("order" in fields) {
    const order = orderIn(fields);
    const left = Object.keys(names).filter((seat) => !order.includes(seat));
    return [...order, ...(left.length === 1 ? left : [])].map(nameOf);
  }
  const seats = Object.keys(fields).flatMap((name) => name.match(/^pile-(\d+)$/)?.[1] ?? []);
  return seats
    .sort((one, other) => one - other)
    .map((seat) => {
      const fours = "♣".repeat(foursOf(fields, seat));
      return `${nameOf(seat)} ${fields[`pile-${seat}`] || "?"}${fours}`;
    });
}
