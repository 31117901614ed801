// Spreads a hand in overlapping arcs, with enough of every card showing for a finger.

import { measure } from "./page.js";

export const FINGER = 44;
const CARD_SHAPE = 1.4;
/** In cards' widths: the least and the most that shows of a card beside the next one. */
const [NARROWEST, WIDEST] = [0.48, 0.72];
/** In cards' widths: how much shows of a row behind the next, and how far an arc's ends droop. */
const [PITCH, DROOP] = [0.7, 0.17];
/** A hand takes another row only for cards that are much larger. */
const ANOTHER_ROW = 0.72;
const MARGIN = 3;
const MOST_ROWS = 8;
const STEEPEST = 9;

function inRows(count, rows, card, width) {
  const columns = Math.ceil(count / rows);
  const room = columns > 1 ? (width - 2 * MARGIN - card) / (columns - 1) : card;
  const step = Math.min(room, Math.max(FINGER, card * WIDEST));
  const pitch = Math.max(FINGER, card * PITCH);
  const height = (rows - 1) * pitch + card * (CARD_SHAPE + DROOP);
  return { count, rows, columns, card, step, pitch, width, height };
}

/** In so many rows, with the largest cards that fit the box and leave each a finger's width. */
function largestIn(count, rows, width, height, largest) {
  for (let card = Math.floor(largest); card >= FINGER; card--) {
    const found = inRows(count, rows, card, width);
    if (found.step >= Math.max(FINGER, card * NARROWEST) && found.height <= height) return found;
  }
  return null;
}

/** The best spread for the box. If none fits, the lowest that a finger can still use. */
export function spread(count, width, height, largest) {
  const choices = Array.from({ length: Math.min(count, MOST_ROWS) }, (_, n) => n + 1);
  const within = (most, size) =>
    choices.map((rows) => largestIn(count, rows, width, most, size)).filter(Boolean);
  const worth = ({ card, rows }) => card * ANOTHER_ROW ** rows;
  const [best] = within(height, Math.max(FINGER, largest)).sort((a, b) => worth(b) - worth(a));
  return (
    best ?? within(Number.POSITIVE_INFINITY, FINGER)[0] ?? inRows(count, MOST_ROWS, FINGER, width)
  );
}

export function hold(hand, { count, rows, columns, card, step, pitch, width, height }) {
  measure(hand, { card, step, pitch, height });
  const slots = [...hand.children];
  for (let row = 0; row < rows; row++) {
    const inRow = slots.slice(...[row, row + 1].map((n) => Math.ceil((n * count) / rows)));
    inRow.forEach((slot, column) => {
      const fromMiddle = column - (inRow.length - 1) / 2;
      const along = fromMiddle / Math.max(2.5, (columns - 1) / 2);
      const x = (width - card) / 2 + fromMiddle * step;
      measure(slot, { x, y: row * pitch, droop: along ** 2 * card * DROOP * 0.55 });
      slot.style.setProperty("--tilt", `${along * STEEPEST}deg`);
    });
  }
}
