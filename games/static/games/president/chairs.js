// Finds the places round the felt: clockwise from the bottom, and as large as will fit.
// Everything on the felt is measured in one unit, which president/table.css uses as its em.

const SMALLEST_UNIT = 6;
const SMALLEST_TEXT = 12;
const LARGE_ENOUGH = 0.8;
/** A rounder ring is worth seats that are a little smaller. */
const OVALS = [
  { squareness: 2.4, worth: 1.2 },
  { squareness: 4, worth: 1.1 },
];

const range = (count, each) => Array.from({ length: count }, (_, n) => each(n));

function sizesAt(unit, titled) {
  const text = Math.max(SMALLEST_TEXT, unit * 0.74);
  const width = Math.max(unit * 6.2, text * 5.8);
  return {
    unit,
    text,
    narrow: width < text * 8.2,
    "seat-width": width,
    "seat-height": unit * 3.9 + text * (titled ? 2.6 : 1.35),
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
  const largestCard = ([x, y]) =>
    Math.max(
      (Math.abs(2 * x + wide - width) - wide) / 2.5,
      (Math.abs(2 * y + high - height) - high - words) / 1.4,
    );
  const card = Math.min(sizes.unit * 5.6, (height - words) / 1.4, ...spots.map(largestCard));
  const fits = !spots.some(clash) && card >= Math.max(44, sizes.unit * 3.9);
  return { ...sizes, spots, "trick-card": Math.max(40, card), fits };
}

export function arrange(count, width, height, titled) {
  const shape = sizesAt(16, titled);
  const [across, down] = [width / shape["seat-width"] - 1, height / shape["seat-height"] - 1];
  const rings = [
    ...OVALS.map(({ squareness, worth }) => [oval(count, squareness, across, down), worth]),
    ...oblongs(count).map((ring) => [ring, 1]),
  ];
  const largest = Math.max(SMALLEST_UNIT, Math.min(width, height) / 18);
  let best = { score: -1 };
  for (const [ring, worth] of rings) {
    let unit = largest;
    let placed = place(ring, width, height, sizesAt(unit, titled));
    while (!placed.fits && unit > SMALLEST_UNIT) {
      unit *= 0.97;
      placed = place(ring, width, height, sizesAt(unit, titled));
    }
    const score = placed.fits ? Math.min(unit, largest * LARGE_ENOUGH) * worth : 0;
    if (score > best.score) best = { score, placed };
  }
  const { fits: _, ...arrangement } = best.placed;
  return arrangement;
}
