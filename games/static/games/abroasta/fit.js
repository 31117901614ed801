// Makes Abroasta's piles and hand as large as one screen allows.

import { one } from "../page.js";

const PILE_SHAPE = 1.72;
const CARD_SHAPE = 1.38;
const LARGEST_PILE = 150;
const LARGEST_CARD = 96;
const FINGER = 44;

/** The widest cell at which so many of this shape fit the box, and the columns that it takes. */
function grid(count, shape, width, height, largest) {
  let best = { cell: 0, columns: 1, height: 0 };
  for (let rows = 1; rows <= count; rows++) {
    const columns = Math.ceil(count / rows);
    const cell = Math.floor(Math.min(largest, (width - 4) / columns, height / rows / shape));
    if (cell > best.cell) best = { cell, columns, height: cell * rows * shape };
  }
  return best;
}

function apply(element, { cell, columns, height }) {
  element.style.setProperty("--share", height);
  element.style.setProperty("--cell", `${cell}px`);
  element.style.setProperty("--columns", columns);
}

let handSize = 0;
let fittedTo = "";

export function fitCards() {
  const [middle, hand] = [one(".middle"), one("#hand")];
  if (!middle) return;
  // Between rounds the hand is empty, and the piles must not jump.
  handSize = hand.children.length || handSize;
  const width = middle.offsetWidth;
  const height = middle.offsetHeight + hand.offsetHeight;
  const space = [width, Math.round(height / 4), handSize, middle.children.length].join();
  if (space === fittedTo && middle.style.length) return;
  fittedTo = space;

  let best = { score: -1 };
  for (let share = handSize ? 0.2 : 1; share <= 1; share += 0.01) {
    const piles = grid(middle.children.length, PILE_SHAPE, width, height * share, LARGEST_PILE);
    const cards = grid(handSize || 1, CARD_SHAPE, width, height * (1 - share), LARGEST_CARD);
    const smallest = Math.min(piles.cell, handSize ? cards.cell : FINGER);
    // First make everything touchable; then share out what is left.
    const score = Math.min(smallest, FINGER) * 1e6 + piles.cell * cards.cell ** 2;
    if (score > best.score) best = { score, piles, cards };
  }
  apply(middle, best.piles);
  apply(hand, best.cards);
}
