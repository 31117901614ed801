// The waiting room's rules form. It sends each change as it is made, and follows the table.

import { fitFields } from "../site/fields.js";
import { gettext } from "../site/words.js";
import { all, on, one, toast } from "./page.js";

const TYPING_MS = 600;
const form = one("#setup");

/** The names of the fields that are changed here and not sent yet, and of those on their way. */
let unsent = new Set();
let sending = new Set();
/** The whole set of rules that was last tapped above the form, unless it was changed since. */
let offer;
let topBefore;
let typing;
let whenSaved;

const inputs = () => all("input:not([type=hidden]), select, textarea", form);
const status = () => one("#setup-status");
const top = () => form.getBoundingClientRect().top;

function isOurs(name) {
  // "Our own" is no rule of the table's: it only shows the switches, which can spell any preset.
  const showsSwitches = name === "preset" && form.elements.preset.value === "own" && !offer;
  return showsSwitches || unsent.has(name) || sending.has(name);
}

/** The table keeps text tidied, and so without the space or the new line that was just typed. */
const isBeingWritten = (input) => input.type === "textarea" && input === document.activeElement;

function follow() {
  const values = one("[data-configures]")?.dataset.values;
  if (!values) return;
  const inForce = one("[data-do=start]")?.dataset.rules;
  for (const button of all("[data-offer]"))
    button.setAttribute("aria-pressed", button.dataset.rules === inForce);
  const table = JSON.parse(values);
  for (const input of inputs().filter(({ name }) => !isOurs(name))) {
    const value = table[input.name] ?? "";
    if (input.type === "checkbox") input.checked = Boolean(value);
    else if (input.type === "radio") input.checked = input.value === String(value);
    else if (input.value !== String(value) && !isBeingWritten(input)) input.value = value;
  }
  fitFields();
}

/** The rules in force are listed above the form, which must not move under a finger as they grow. */
function holdStill() {
  if (topBefore < innerHeight) one("main").scrollTop += top() - topBefore;
}

/** The server leaves these as the table has them, which may be newer than what is shown. */
function untouchedValues() {
  const untouched = inputs().filter(({ name }) => !isOurs(name));
  const shown = ({ name, type, checked }) =>
    type === "checkbox" ? String(checked) : form.elements[name].value;
  return Object.fromEntries(untouched.map((input) => [input.name, shown(input)]));
}

function save() {
  clearTimeout(typing);
  if (!form.matches(".htmx-request")) htmx.trigger(form, "save");
}

function saveAgain() {
  if (unsent.size && one("[data-configures]")) save();
}

function answered({ successful }) {
  const fingerprint = successful && one("[data-saved]", status())?.dataset.saved;
  const changedSince = unsent.size > 0;
  if (!fingerprint) unsent = new Set([...unsent, ...sending]);
  sending = new Set();
  if (changedSince) {
    status().replaceChildren();
    return queueMicrotask(save);
  }
  if (!successful)
    status().textContent = gettext("Your changes are not saved. Check the connection.");
  if (fingerprint) whenSaved?.(fingerprint);
  else if (whenSaved) {
    toast(gettext("The game has not started, because your rules are not saved."));
    form.closest("details").open = true;
    status().scrollIntoView({ block: "nearest" });
  } else if (offer) toast(status().textContent.trim());
  whenSaved = null;
}

/** Calls back with the rules' fingerprint once the table has all that the form shows. */
export function withRulesSaved(shown, start) {
  if (!unsent.size && !sending.size) return start(shown);
  whenSaved = start;
  save();
}

export function keepRulesInStep() {
  on("htmx:wsBeforeMessage", () => {
    const inUse = form.closest("details").open && one("[data-configures]");
    topBefore = inUse ? top() : Infinity;
  });
  on("table:updated", ({ fresh }) => {
    follow();
    holdStill();
    if (fresh) saveAgain();
  });
  addEventListener("online", saveAgain);
  form.addEventListener("input", ({ target }) => {
    offer = null;
    unsent.delete("offer");
    unsent.add(target.name);
    status().replaceChildren();
    clearTimeout(typing);
    typing = setTimeout(save, target.matches("[type=number], textarea") ? TYPING_MS : 0);
  });
  for (const button of all("[data-offer]"))
    button.addEventListener("click", () => {
      [offer, unsent] = [button.dataset.offer, new Set(["offer"])];
      save();
    });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  form.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.parameters.seen = JSON.stringify(untouchedValues());
    if (offer && unsent.has("offer")) detail.parameters.offer = offer;
    [sending, unsent] = [unsent, new Set()];
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => answered(detail));
}
