// The server's checks, made while the piles are still on the table, with or without a connection.
// Every figure comes from the server, in `limits`, and the server has the last word.

import { foursOf, orderIn } from "./fields.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Why a round cannot have been played, or "". */
export function faultIn(fields, names, limits) {
  return "order" in fields ? faultInOrder(fields, names) : faultInCounts(fields, names, limits);
}

/** Whether these rounds, which follow the sheet's last one, bring the session to its end. */
export function endsSession(rounds, { rounds: length, totals, limit, fours }) {
  if (!totals) return Boolean(length) && rounds.some(({ number }) => number >= length);
  const score = (fields, seat) =>
    Number(fields[`pile-${seat}`]) + fours.penalty * foursOf(fields, seat);
  return Object.entries(totals).some(
    ([seat, total]) => total + sum(rounds.map(({ fields }) => score(fields, seat))) >= limit,
  );
}

function faultInOrder(fields, names) {
  const left = Object.keys(names).filter((seat) => !orderIn(fields).includes(seat));
  if (left.length <= 1) return "";
  return `These players have no place yet: ${left.map((seat) => names[seat]).join(", ")}.`;
}

function faultInCounts(fields, names, limits) {
  const seats = Object.keys(names);
  const typed = seats.map((seat) => fields[`pile-${seat}`].trim());
  for (const [index, text] of typed.entries()) {
    const name = names[seats[index]];
    if (!text) return `${name}’s pile is not counted yet.`;
    if (!/^\p{Nd}+$/u.test(text)) return `${name}’s pile must be a whole number of cards.`;
  }
  const piles = typed.map(Number);
  // Digits of another script, which only the server can read.
  if (piles.includes(Number.NaN)) return "";
  if (piles.includes(0)) {
    return `${names[seats[piles.indexOf(0)]]}’s pile cannot be empty: it has at least its ace.`;
  }
  const held = seats.map((seat) => foursOf(fields, seat));
  return faultInPiles(piles, limits) || faultInFours(held, piles, limits);
}

/** How many cards of the rank at this height the piles hold. They start again after the last. */
const laidAt = (height, piles, ranks) =>
  sum(piles.map((pile) => Math.ceil((pile - height) / ranks.length)));

function faultInPiles(piles, { hand, ranks }) {
  const [laid, dealt] = [sum(piles), sum(ranks.map(({ stock }) => stock))];
  if (laid > dealt) return `The piles add up to ${laid} cards, but only ${dealt} were dealt.`;
  if (laid < hand) return `The piles add up to ${laid} cards, but whoever went out laid ${hand}.`;
  for (const [height, { name, stock }] of ranks.entries()) {
    const used = laidAt(height, piles, ranks);
    if (used > stock) {
      return `Piles of those sizes need ${used} ${name}s, but the pack has ${stock}. Count the biggest again.`;
    }
  }
  return "";
}

function faultInFours(held, piles, { ranks, fours: { height, copies, onlyInHand } }) {
  if (sum(held) > copies) {
    return `The 4♣ is counted ${sum(held)} times, but the pack has only ${copies}.`;
  }
  if (!onlyInHand) {
    return sum(held) < copies ? "Every 4♣ ends in somebody’s hand or pile. Who has it?" : "";
  }
  if (held.every(Boolean)) return "Whoever went out holds no cards, so not everyone can hold a 4♣.";
  const found = laidAt(height, piles, ranks) + sum(held);
  if (found > ranks[height].stock) {
    return "Piles of those sizes leave too few 4s for that 4♣ to be in a hand.";
  }
  return found < copies ? "The piles are too small to hold every 4♣. Who still has one?" : "";
}
