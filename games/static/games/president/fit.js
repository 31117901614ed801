// Makes a President table's hand, seats and trick as large as the screen allows.

import { FINGER, hold, spread } from "../hand.js";
import { all, me, measure, one, sideways } from "../page.js";
import { arrange, lowestFelt } from "./chairs.js";

/** Sideways: the narrowest that a seat is with its name beside its face, and the lines of a trick. */
const [LISTED_SEAT, TRICK_WORDS] = [104, 62];
/** On the narrowest phone, which holds seven cards to a row. */
const FOURTH_ROW = "#hand > :nth-child(22)";

let handFits = "";
let ringFits = "";

function fitHand(felt) {
  const hand = one("#hand");
  const count = hand.children.length;
  // A revolution turns the hand round, and leaves its number as it was.
  const cards = [...hand.children].map((card) => card.dataset.key);
  // Rounding each of the two would make their sum depend on the hand, which could then flicker.
  const shared = hand.getBoundingClientRect().height + felt.getBoundingClientRect().height;
  const left = Math.round(shared) - lowestFelt(all(".seat").length, felt.clientWidth);
  const tallest = sideways.matches ? innerHeight * 0.42 : Math.min(innerHeight * 0.3, left);
  const fits = [innerWidth, innerHeight, hand.clientWidth, tallest, cards].join();
  if (!hand.clientWidth) return;
  if (fits === handFits && !one("#hand > :not([style])")) return;
  handFits = fits;
  // An empty hand keeps its room, so that the felt holds still.
  const largest = sideways.matches ? innerHeight / 5.4 : Math.min(innerHeight / 9, 150);
  hold(hand, spread(Math.max(1, count), hand.clientWidth, tallest, largest));
}

function fitRing(game, felt) {
  const seats = all(".seat").sort((a, b) => a.dataset.chair - b.dataset.chair);
  const titled = Boolean(one(".seat .title"));
  const order = seats.map((seat) => seat.dataset.seat);
  const [width, height] = [felt.clientWidth, felt.clientHeight];
  const fits = [width, height, titled, me().seat, order].join();
  if (!seats.length || (fits === ringFits && !one(".seat:not([style*='--x'])"))) return;
  ringFits = fits;
  const { spots, narrow, tight, ...sizes } = arrange(seats.length, width, height, titled);
  measure(game, sizes);
  game.toggleAttribute("data-ui-narrow", narrow);
  game.toggleAttribute("data-ui-tight", tight);
  const mine = Math.max(0, order.indexOf(me().seat));
  for (const [n, [x, y]] of spots.entries()) measure(seats[(mine + n) % seats.length], { x, y });
}

/** Sideways, the players are a list in the order of their chairs. */
function fitList(game) {
  const seats = all(".seat");
  const columns = Math.ceil(seats.length / Math.max(1, Math.floor(game.clientHeight / FINGER)));
  game.style.setProperty("--rows", Math.ceil(seats.length / columns));
  game.style.setProperty("--columns", columns);
  game.toggleAttribute("data-ui-narrow", game.clientWidth < 800 || columns > 2);
  game.toggleAttribute("data-ui-tight", columns * LISTED_SEAT > game.clientWidth * 0.45);
  for (const seat of seats) seat.style.order = seat.dataset.chair;
  ringFits = "";
}

/** Sideways, the trick has whatever height the hand leaves it. */
function fitTrick(game, trick) {
  const card = Math.min(innerHeight * 0.15, innerWidth * 0.075, (trick.clientHeight - 6) / 1.4);
  measure(game, { "trick-card": card });
  game.toggleAttribute("data-ui-low", trick.clientHeight < card * 1.4 + TRICK_WORDS);
}

const resizing = new ResizeObserver(() => requestAnimationFrame(fitTable));

export function fitTable() {
  const [game, felt] = [one(".president"), one(".felt")];
  if (!game || "over" in me()) return;
  if (!("uiFitted" in game.dataset)) for (const each of [game, felt]) resizing.observe(each);
  game.dataset.uiFitted = "";
  game.toggleAttribute("data-ui-cramped", Boolean(one("#banners > *") && one(FOURTH_ROW)));
  measure(game, { refill: one("[data-refill]")?.offsetWidth ?? 0 });
  if (sideways.matches) fitList(game);
  fitHand(felt);
  if (sideways.matches) fitTrick(game, one("#trick"));
  else fitRing(game, felt);
}
