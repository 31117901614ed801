// A remote control has four arrows and Enter, and no Tab. So the arrows walk through the controls.

const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
const CONTROLS = "main a[href], main button, main input, .way-out";
const WAY_OUT_SHOWS_FOR = 8_000;

let hiding;

const controls = () =>
  [...document.querySelectorAll(CONTROLS)].filter(
    (control) => !control.disabled && control.getClientRects().length,
  );

function moveTo(control) {
  document.documentElement.toggleAttribute("data-ui-remote", true);
  control.focus();
  clearTimeout(hiding);
  // A remote that was sat on must not leave a button over the game all evening.
  if (control.matches(".way-out")) hiding = setTimeout(() => control.blur(), WAY_OUT_SHOWS_FOR);
}

function isMovingTheCaret({ key, target }) {
  return target.matches("input") && (key === "ArrowLeft" || key === "ArrowRight");
}

document.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!step || isModified || isMovingTheCaret(event)) return;
  const all = controls();
  const now = all.indexOf(document.activeElement);
  // Past either end the browser has the key, to scroll or to reach its own bar.
  const next = now < 0 ? all[0] : all[now + step];
  if (!next) return;
  event.preventDefault();
  moveTo(next);
});

const first = document.querySelector("[data-first-focus]");
if (first) moveTo(first);
