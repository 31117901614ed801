// A round of Abroasta is the fields "pile-N" and "fours-N" for each seat N. See games.js.
// The checks are those of games/abroasta/pile_checks.py, made while the piles are on the table.

import { fill, gettext, ngettext } from "../site/words.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const foursOf = (fields, seat) => Number(fields[`fours-${seat}`] ?? 0);

export const isField = (name) => /^(pile|fours)-\d+$/.test(name);

export const isBlank = (fields) =>
  Object.entries(fields).every(([name, value]) => !value || (value === "0" && /^fours/.test(name)));

export function endsSession(rounds, { totals, limit, fours }) {
  // The page of a sheet that is gone has no figures.
  if (!totals) return false;
  const score = (fields, seat) =>
    Number(fields[`pile-${seat}`]) + fours.penalty * foursOf(fields, seat);
  return Object.entries(totals).some(
    ([seat, total]) => total + sum(rounds.map(({ fields }) => score(fields, seat))) >= limit,
  );
}

export function describe(fields, _seats, nameOf) {
  const seats = Object.keys(fields).flatMap((name) => name.match(/^pile-(\d+)$/)?.[1] ?? []);
  return seats
    .sort((one, other) => one - other)
    .map((seat) => {
      const fours = "♣".repeat(foursOf(fields, seat));
      return `${nameOf(seat)} ${fields[`pile-${seat}`] || "?"}${fours}`;
    });
}

export function faultIn(fields, names, limits) {
  const seats = Object.keys(names);
  const typed = seats.map((seat) => fields[`pile-${seat}`].trim());
  for (const [index, text] of typed.entries()) {
    const name = names[seats[index]];
    if (!text) return fill(gettext("%(name)s’s pile is not counted yet."), { name });
    if (!/^\p{Nd}+$/u.test(text)) {
      return fill(gettext("%(name)s’s pile must be a whole number of cards."), { name });
    }
  }
  const piles = typed.map(Number);
  // Digits of another script, which only the server can read.
  if (piles.includes(Number.NaN)) return "";
  if (piles.includes(0)) {
    const name = names[seats[piles.indexOf(0)]];
    return fill(gettext("%(name)s’s pile cannot be empty: it has at least its ace."), { name });
  }
  const held = seats.map((seat) => foursOf(fields, seat));
  return (
    faultInTotal(sum(piles), limits) ||
    faultInRanks(piles, limits) ||
    faultInFours(held, piles, limits)
  );
}

function faultInTotal(count, { hand, ranks }) {
  const dealt = sum(ranks.map(({ stock }) => stock));
  if (count > dealt) {
    const tooMany = ngettext(
      "The piles add up to %(count)s card, but only %(dealt)s were dealt.",
      "The piles add up to %(count)s cards, but only %(dealt)s were dealt.",
      count,
    );
    return fill(tooMany, { count, dealt });
  }
  if (count >= hand) return "";
  const tooFew = ngettext(
    "The piles add up to %(count)s card, but whoever went out laid %(hand)s.",
    "The piles add up to %(count)s cards, but whoever went out laid %(hand)s.",
    count,
  );
  return fill(tooFew, { count, hand });
}

/** How many cards of the rank at this height the piles hold. They start again after the last. */
const laidAt = (height, piles, ranks) =>
  sum(piles.map((pile) => Math.ceil((pile - height) / ranks.length)));

function faultInRanks(piles, { ranks }) {
  for (const [height, { name, stock }] of ranks.entries()) {
    const used = laidAt(height, piles, ranks);
    if (used <= stock) continue;
    const tooMany = gettext(
      "Piles of those sizes need %(cards)s, but the pack has %(stock)s. Count the biggest again.",
    );
    return fill(tooMany, { cards: soMany(name, used), stock });
  }
  return "";
}

/** `rank` is its English name. */
function soMany(rank, count) {
  const named = {
    ace: ngettext("%(count)s ace", "%(count)s aces", count),
    jack: ngettext("%(count)s jack", "%(count)s jacks", count),
    queen: ngettext("%(count)s queen", "%(count)s queens", count),
    king: ngettext("%(count)s king", "%(count)s kings", count),
  };
  const numbered = ngettext("%(count)s %(rank)s", "%(count)s %(rank)ss", count);
  return fill(named[rank] ?? numbered, { count, rank });
}

function faultInFours(held, piles, { ranks, fours: { height, copies, onlyInHand } }) {
  const count = sum(held);
  if (count > copies) {
    const tooMany = ngettext(
      "The 4♣ is counted %(count)s time, but the pack has only %(copies)s.",
      "The 4♣ is counted %(count)s times, but the pack has only %(copies)s.",
      count,
    );
    return fill(tooMany, { count, copies });
  }
  if (!onlyInHand) {
    return count < copies ? gettext("Every 4♣ ends in somebody’s hand or pile. Who has it?") : "";
  }
  if (held.every(Boolean)) {
    return gettext("Whoever went out holds no cards, so not everyone can hold a 4♣.");
  }
  const found = laidAt(height, piles, ranks) + count;
  if (found > ranks[height].stock) {
    return gettext("Piles of those sizes leave too few 4s for that 4♣ to be in a hand.");
  }
  if (found >= copies) return "";
  return gettext("The piles are too small to hold every 4♣. Who still has one?");
}
