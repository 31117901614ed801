// Makes Abroasta's piles and hand as large as one screen allows.

import { FINGER, hold, spread } from "../hand.js";
import { glide } from "../motion.js";
import { measure, one, sideways } from "../page.js";

export const GLIDE_MS = 300;
const PILE_SHAPE = 1.72;

/** The widest pile at which so many fit the box, and the columns that they take. */
function grid(count, width, height) {
  const largest = Math.max(170, innerHeight / 3.4);
  let best = { cell: 0, columns: 1, worth: 0 };
  for (let rows = 1; rows <= count; rows++) {
    const columns = Math.ceil(count / rows);
    const cell = Math.floor(Math.min(largest, width / columns, height / rows / PILE_SHAPE));
    // Fewer rows are nearer to the thumbs, which is worth piles that are a little smaller.
    const worth = cell < FINGER ? cell / 1000 : cell * 0.9 ** rows;
    if (worth > best.worth) best = { cell, columns, worth };
  }
  return best;
}

/** Inside the rail, unless that would leave the piles too small to slap. */
function pilesIn(middle, height) {
  const rail = Number.parseFloat(getComputedStyle(middle).paddingTop);
  const [count, width] = [middle.children.length, middle.clientWidth];
  const inside = grid(count, width * 0.96 - 2 * rail, height - 2 * rail);
  const tooSmall = inside.cell < FINGER && !one("[data-ui-between-rounds]");
  return tooSmall ? grid(count, width - 4, height - rail) : inside;
}

let held;
let handFits = "";
let pilesFit = "";

/** A banner takes its room from the piles alone, so that no card moves under a finger. */
function fitHand(middle, hand) {
  const count = hand.children.length;
  const fits = [innerWidth, innerHeight, count, hand.clientWidth].join();
  if (!count || !hand.clientWidth || (fits === handFits && !one("#hand > :not([style])"))) return;
  if (fits !== handFits) {
    const shared = middle.clientHeight + hand.clientHeight;
    const largest = Math.min(innerHeight / (sideways.matches ? 5.2 : 7), innerWidth / 4.6);
    let best = { score: -1 };
    for (let share = 0.2; share <= 0.8; share += 0.02) {
      const cards = spread(count, hand.clientWidth, shared * share, largest);
      const { cell } = pilesIn(middle, shared - cards.height);
      // First make everything touchable; then share out what is left.
      const score = Math.min(cell, FINGER) * 1e7 + cell * cards.card ** 1.5;
      if (score > best.score) best = { score, cards };
    }
    held = best.cards;
  }
  handFits = fits;
  hold(hand, held);
}

function fitPiles(middle) {
  const fits = [middle.clientWidth, middle.clientHeight].join();
  if (fits === pilesFit && middle.style.length) return;
  pilesFit = fits;
  const { cell, columns } = pilesIn(middle, middle.clientHeight);
  middle.toggleAttribute("data-ui-small", cell < FINGER * 1.4);
  const resize = () => measure(middle, { cell, row: cell * columns });
  glide([...middle.children], resize, GLIDE_MS);
}

/** Players get a chair each, a plate or a line, as room allows. */
function fitRacers(game) {
  const players = one(".racers").children.length;
  const ems = game.clientWidth / Number.parseFloat(getComputedStyle(game).fontSize);
  const lines = sideways.matches ? players > 4 : players > 12 && ems < 36;
  game.toggleAttribute("data-ui-plates", sideways.matches || ems / players < 4.4);
  game.toggleAttribute("data-ui-lines", lines);
}

export function fitCards() {
  const middle = one(".middle");
  if (!middle?.clientWidth) return;
  fitRacers(middle.parentElement);
  fitHand(middle, one("#hand"));
  fitPiles(middle);
}
