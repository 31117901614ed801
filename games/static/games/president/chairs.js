// Seats the players round the felt, clockwise in playing order, with the viewer at the bottom.

import { all, me } from "../page.js";

const SIDE_HEIGHTS = [[], [0.48], [0.72, 0.36], [1, 0.667, 0.333]];

function spots(count) {
  const side = SIDE_HEIGHTS[Math.min(3, Math.floor((count - 1) / 3))];
  const across = count - 1 - 2 * side.length;
  const step = across > 3 ? 0.25 : 0.36;
  return [
    [0.5, 1],
    ...side.map((y) => [0, y]),
    ...Array.from({ length: across }, (_, n) => [0.5 + (n - (across - 1) / 2) * step, 0]),
    ...side.map((y) => [1, y]).reverse(),
  ];
}

export function arrangeChairs() {
  const seats = all(".seat").sort((a, b) => a.dataset.chair - b.dataset.chair);
  const mine = Math.max(
    0,
    seats.findIndex((seat) => seat.dataset.seat === me().seat),
  );
  if (!seats.length) return;
  spots(seats.length).forEach(([x, y], n) => {
    const { style } = seats[(mine + n) % seats.length];
    style.setProperty("--x", x);
    style.setProperty("--y", y);
  });
}
