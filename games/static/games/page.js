// The few words that all of a table's modules share.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function emit(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

export function on(name, listener) {
  document.addEventListener(name, (event) => listener(event.detail));
}

/** Listens for clicks on whatever matches the selector, now or after any swap. */
export function onClick(selector, listener) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) listener(element, event);
  });
}

export const me = () => one("#me i")?.dataset ?? {};
export const seatElement = (seat) => one(`.seat[data-seat="${seat}"]`);

/** Choices that belong to this device. A browser may refuse to store them. */
export const remembered = {
  get(name) {
    try {
      return localStorage.getItem(name);
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(name, value);
    } catch {
      // It then lasts only as long as the page's own state does.
    }
  },
};

/** A phone on its side. The stylesheets ask the same question. */
export const sideways = matchMedia("(max-height: 480px) and (min-aspect-ratio: 4/3)");

/** Hands measurements to the stylesheets: `{ card: 80 }` becomes `--card: 80px`. */
export function measure(element, lengths) {
  for (const [name, pixels] of Object.entries(lengths)) {
    element.style.setProperty(`--${name}`, `${pixels}px`);
  }
}

export const isOn = (setting) => one(`[data-setting="${setting}"]`)?.checked ?? true;

export const MS_A_LETTER = 60;
let toastTimer;

export function toast(text, { lingers = false } = {}) {
  one("#toast").textContent = text;
  one("#toast").toggleAttribute("data-ui-lingers", lingers);
  clearTimeout(toastTimer);
  if (!text || lingers) return;
  toastTimer = setTimeout(() => toast(""), Math.max(2600, MS_A_LETTER * text.length));
}
