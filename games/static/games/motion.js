// Short animations. With reduced motion, things simply appear.

import { one } from "./page.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const x = b.x + b.width / 2 - (a.x + a.width / 2);
  return `${x}px ${b.y + b.height / 2 - (a.y + a.height / 2)}px`;
}

export function flyIn(element, from, { delay = 0, duration = 220 } = {}) {
  if (calm.matches || !from) return;
  const start = { translate: offset(element, from), scale: 0.5, opacity: 0.3, offset: 0 };
  element.animate([start], { duration, delay, easing: "ease-out", fill: "backwards" });
}

/** A copy flies, so that the element itself is free to be swapped away. */
export function flyOut(element, to, duration = 300) {
  if (calm.matches || !to) return;
  const { x, y, width, height } = element.getBoundingClientRect();
  const copy = element.cloneNode(true);
  copy.setAttribute("aria-hidden", "true");
  copy.classList.add("flying");
  Object.assign(copy.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  copy.style.setProperty("--card", `${height / 1.4}px`);
  document.body.append(copy);
  const end = { translate: offset(element, to), scale: 0.6, opacity: 0 };
  copy.animate([end], { duration, easing: "ease-in" }).onfinish = () => copy.remove();
}

/** In a race a card must be readable from its first frame, so it only drops into place. */
export function land(element) {
  if (!calm.matches) element.animate({ scale: [1.15, 1] }, 110);
}

export function shake(element) {
  if (!calm.matches) element.animate({ translate: ["-5px", "5px", "-3px", "0"] }, 240);
}

export function bubble(text, over) {
  if (!over) return;
  const { x, y, width } = over.getBoundingClientRect();
  const element = Object.assign(document.createElement("span"), { textContent: text });
  element.className = "bubble";
  element.setAttribute("aria-hidden", "true");
  Object.assign(element.style, { left: `${x + width / 2}px`, top: `${y + 16}px` });
  document.body.append(element);
  const frames = { opacity: [1, 1, 0], ...(calm.matches ? {} : { scale: [0.4, 1.3, 1.5] }) };
  element.animate(frames, 1500).onfinish = () => element.remove();
}

let splashTimer;

export function splash(text, milliseconds) {
  const element = one("#splash");
  element.textContent = text;
  if (!calm.matches) element.animate({ scale: [1.5, 1], opacity: [0, 1] }, 150);
  clearTimeout(splashTimer);
  splashTimer = setTimeout(() => element.replaceChildren(), milliseconds);
}
