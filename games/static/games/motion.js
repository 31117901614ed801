// Short animations. With reduced motion, things simply appear.

import { one } from "./page.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const x = b.x + b.width / 2 - (a.x + a.width / 2);
  return `translate(${x}px, ${b.y + b.height / 2 - (a.y + a.height / 2)}px)`;
}

export function flyIn(element, from, { delay = 0, duration = 220 } = {}) {
  if (calm.matches || !from) return;
  const start = { transform: `${offset(element, from)} scale(0.5)`, opacity: 0.3, offset: 0 };
  element.animate([start], { duration, delay, easing: "ease-out", fill: "backwards" });
}

/** A copy flies, so that the element itself is free to be swapped away. */
export function flyOut(element, to, duration = 300) {
  if (calm.matches || !to) return;
  const { x, y, width } = element.getBoundingClientRect();
  const copy = element.cloneNode(true);
  copy.setAttribute("aria-hidden", "true");
  copy.classList.add("flying");
  Object.assign(copy.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  copy.style.setProperty("--card", getComputedStyle(element).getPropertyValue("--card"));
  document.body.append(copy);
  const end = { transform: `${offset(element, to)} scale(0.6)`, opacity: 0 };
  copy.animate([end], { duration, easing: "ease-in" }).onfinish = () => copy.remove();
}

/** In a race a card must be readable from its first frame, so it only drops into place. */
export function land(element) {
  if (!calm.matches) element.animate({ transform: ["scale(1.15)", "none"] }, 110);
}

/** Makes a change of layout, and lets these elements glide to where it puts them. */
export function glide(elements, change, duration) {
  const before = elements.map((element) => element.getBoundingClientRect());
  change();
  if (calm.matches) return;
  elements.forEach((element, n) => {
    const [a, b] = [before[n], element.getBoundingClientRect()];
    if (!a.width || !b.width) return;
    const from = `translate(${a.x - b.x}px, ${a.y - b.y}px) scale(${a.width / b.width})`;
    const frames = { transform: [from, "none"], transformOrigin: ["0 0", "0 0"] };
    element.animate(frames, { duration, easing: "ease-out" });
  });
}

export function shake(element) {
  const transform = [-5, 5, -3, 0].map((x) => `translateX(${x}px)`);
  if (!calm.matches) element.animate({ transform }, 240);
}

export function bubble(text, over) {
  if (!over) return;
  const { x, y, width } = over.getBoundingClientRect();
  const element = Object.assign(document.createElement("span"), { textContent: text });
  element.className = "bubble";
  element.setAttribute("aria-hidden", "true");
  Object.assign(element.style, { left: `${x + width / 2}px`, top: `${y + 16}px` });
  document.body.append(element);
  const frames = {
    opacity: [1, 1, 0],
    ...(calm.matches ? {} : { transform: ["scale(0.4)", "scale(1.3)", "scale(1.5)"] }),
  };
  element.animate(frames, 1500).onfinish = () => element.remove();
}

const MS_A_LETTER = 70;
let splashTimer;

/** A line for each cry, as large as fits, for at least as long as it takes to read. */
export function splash(text, milliseconds) {
  const element = one("#splash");
  clearTimeout(splashTimer);
  if (!text) return element.replaceChildren();
  const words = document.createElement("span");
  words.textContent = String(text).replace(/! /g, "! \n");
  element.replaceChildren(words);
  const room = [element.clientWidth / words.offsetWidth, element.clientHeight / words.offsetHeight];
  words.style.fontSize = `${Math.min(1, 0.94 * room[0], 0.6 * room[1])}em`;
  if (!calm.matches) words.animate({ transform: ["scale(1.5)", "none"], opacity: [0, 1] }, 150);
  const lasts = Math.max(milliseconds, MS_A_LETTER * words.textContent.length);
  splashTimer = setTimeout(() => element.replaceChildren(), lasts);
}
