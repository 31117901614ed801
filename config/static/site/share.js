// Passes a link on. A button's `data-copy` or `data-share` holds the address.

import { gettext } from "./words.js";

const SHOWN_MS = 4000;
const forgetting = new WeakMap();

/** A plain-HTTP address has no clipboard API, but what is selected can still be copied. */
function copyBySelecting(text, button) {
  const field = document.createElement("textarea");
  field.className = "unseen";
  field.readOnly = true;
  field.value = text;
  // Beside the button, since nothing outside a modal dialog can be selected.
  button.after(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  try {
    return document.activeElement === field && document.execCommand("copy");
  } catch {
    return false;
  } finally {
    field.remove();
    button.focus({ preventScroll: true });
  }
}

async function copied(text, button) {
  if (!navigator.clipboard) return copyBySelecting(text, button);
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text, button);
  }
}

async function copy(url, button) {
  const box = button.closest(".share") ?? button.parentElement;
  const status = box.querySelector("[role=status]") ?? button;
  const earlier = forgetting.get(status);
  const resting = earlier?.resting ?? status.textContent;
  clearTimeout(earlier?.timer);
  let timer;
  if (await copied(url, button)) {
    status.textContent = gettext("Link copied");
    timer = setTimeout(() => status.replaceChildren(resting), SHOWN_MS);
  } else {
    status.textContent = gettext("Not copied. Select the link, and copy it by hand.");
    const link = box.querySelector(".link");
    if (link) getSelection().selectAllChildren(link);
  }
  forgetting.set(status, { resting, timer });
}

async function share(url, button) {
  if (!navigator.share) return copy(url, button);
  try {
    await navigator.share({ url });
  } catch ({ name }) {
    // The first means that the sheet was closed, and the second that it is open already.
    if (name !== "AbortError" && name !== "InvalidStateError") await copy(url, button);
  }
}

document.documentElement.classList.add("can-copy");
document.documentElement.classList.toggle("can-share", Boolean(navigator.share));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (button?.dataset.copy) copy(button.dataset.copy, button);
  else if (button?.dataset.share) share(button.dataset.share, button);
});
