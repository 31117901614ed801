// Finds the places round the felt: clockwise from the bottom, and as large as will fit.
// Everything on the felt is measured in one unit, which president/table.css uses as its em.

import { FINGER } from "../hand.js";

const SMALLEST_UNIT = 7;
/** Under this unit, a face is half hidden by its count of cards. */
const HALF_HIDDEN = 9;
const SMALLEST_TEXT = 12;
/** In units of text. A tight seat has a shorter name, and leaves its title to the chair. */
const WIDTHS = { titled: 5.8, plain: 5.8, tight: 5.2 };
const LARGE_ENOUGH = 0.8;
/** A rounder ring is worth seats that are a little smaller. */
const OVALS = [
  { squareness: 2.4, worth: 1.2 },
  { squareness: 4, worth: 1.1 },
];

const range = (count, each) => Array.from({ length: count }, (_, n) => each(n));

function sizesAt(unit, kind) {
  const text = Math.max(SMALLEST_TEXT, unit * 0.74);
  const width = Math.max(unit * 6.2, text * WIDTHS[kind]);
  return {
    unit,
    text,
    narrow: width < text * 8.2,
    "seat-width": width,
    "seat-height": Math.max(FINGER, unit * 3.9 + text * (kind === "titled" ? 2.6 : 1.35)),
    tight: kind === "tight",
  };
}

/** Evenly along the curve, counting in seats, which are wider than they are high. */
function oval(count, squareness, across, down) {
  const bend = (value) => 0.5 + (Math.sign(value) * Math.abs(value) ** (2 / squareness)) / 2;
  const curve = range(361, (degrees) => {
    const angle = (degrees * Math.PI) / 180;
    return [bend(-Math.sin(angle)), bend(Math.cos(angle))];
  });
  let length = 0;
  const reached = curve.map(([x, y], n) => {
    const [fromX, fromY] = curve[Math.max(0, n - 1)];
    length += Math.max(Math.abs(x - fromX) * across, Math.abs(y - fromY) * down);
    return length;
  });
  const nearest = (n) => reached.findIndex((far) => far >= (length * n) / count - 1e-6);
  return range(count, (n) => curve[nearest(n)]);
}

/** So many down each side, corners included, and the rest along the top and the bottom. */
function oblongs(count) {
  const found = [];
  for (let side = 2; 2 * side <= count; side++) {
    const heights = range(side, (n) => n / (side - 1));
    const between = (seats) => range(seats, (n) => (n + 1) / (seats + 1));
    const bottom = Math.ceil((count - 2 * side) / 2);
    const along = between(bottom).map((x) => [1 - x, 1]);
    const middle = Math.floor(bottom / 2);
    found.push([
      ...along.slice(middle),
      ...heights.map((y) => [0, 1 - y]),
      ...between(count - 2 * side - bottom).map((x) => [x, 0]),
      ...heights.map((y) => [1, y]),
      ...along.slice(0, middle),
    ]);
  }
  return found;
}

/** The seats of one ring at one size, and how much room they leave for the trick. */
function place(ring, width, height, sizes) {
  const [wide, high] = [sizes["seat-width"], sizes["seat-height"]];
  const spots = ring.map(([x, y]) => [x * (width - wide), y * (height - high)]);
  const clash = ([x, y], n) =>
    spots.slice(n + 1).some(([a, b]) => Math.abs(a - x) < wide && Math.abs(b - y) < high);
  const words = sizes.text * 5.4;
  /** The widest and the highest box in the middle that is clear of a seat. */
  const gaps = spots.map(([x, y]) => [
    Math.abs(2 * x + wide - width) - wide,
    Math.abs(2 * y + high - height) - high,
  ]);
  const largestCard = ([across, down]) => Math.max(across / 2.5, (down - words) / 1.4);
  const wished = Math.max(FINGER, sizes.unit * 5.6);
  const card = Math.min(wished, (height - words) / 1.4, ...gaps.map(largestCard));
  const beside = gaps.filter(([, down]) => down + 1 < card * 1.4 + words).map(([gap]) => gap - 8);
  const clashes = spots.filter(clash).length;
  return {
    ...sizes,
    spots,
    "trick-card": Math.max(40, card),
    "trick-words": Math.max(card * 2.5, Math.min(sizes.text * 16, ...beside)),
    faults: clashes + Math.max(0, 1 - card / Math.max(FINGER, sizes.unit * 3.9)),
  };
}

function bestRing(count, width, height, kind) {
  const shape = sizesAt(16, kind);
  const [across, down] = [width / shape["seat-width"] - 1, height / shape["seat-height"] - 1];
  const rings = [
    ...OVALS.map(({ squareness, worth }) => [oval(count, squareness, across, down), worth]),
    ...oblongs(count).map((ring) => [ring, 1]),
  ];
  const largest = Math.max(SMALLEST_UNIT, Math.min(width, height) / 18);
  const smallest = kind === "tight" ? SMALLEST_UNIT : SMALLEST_UNIT + 1;
  let best = { score: Number.NEGATIVE_INFINITY };
  for (const [ring, worth] of rings) {
    let unit = largest;
    let placed = place(ring, width, height, sizesAt(unit, kind));
    while (placed.faults && unit > smallest) {
      unit *= 0.97;
      placed = place(ring, width, height, sizesAt(unit, kind));
    }
    const score = placed.faults ? -placed.faults : Math.min(unit, largest * LARGE_ENOUGH) * worth;
    if (score > best.score) best = { score, placed };
  }
  return best.placed;
}

export function arrange(count, width, height, titled) {
  const usual = bestRing(count, width, height, titled ? "titled" : "plain");
  const tight =
    (usual.faults || usual.unit < HALF_HIDDEN) && bestRing(count, width, height, "tight");
  const isBetter = tight && (usual.faults || tight.unit > usual.unit * 1.2);
  const { faults: _, ...found } = isBetter ? tight : usual;
  return found;
}

/** The height of the lowest felt round which so many can sit. */
export function lowestFelt(count, width) {
  const seat = sizesAt(SMALLEST_UNIT, "tight");
  const rows = 2 + Math.ceil(count / 2 - Math.floor(width / seat["seat-width"]));
  return Math.max(3, rows) * (seat["seat-height"] + 1);
}
