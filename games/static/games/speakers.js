// What can be done about someone who speaks: anyone may hide them, and the host may do more.

import { fill, gettext } from "../site/words.js";
import { all, emit, me, on, onClick, one, remembered } from "./page.js";

const STORED_AS = "hidden-speakers";
const readHidden = () => new Set(remembered.get(STORED_AS)?.match(/\d+/g));
let hidden = readHidden();

export const isHidden = (person) => hidden.has(person);

const withName = (text, line) => fill(text, { name: one("bdi", line).textContent });
const portraitOn = (line) => one(".portrait", line).cloneNode(true);

function button(className, data) {
  const made = Object.assign(document.createElement("button"), { className });
  Object.assign(made.dataset, data);
  return made;
}

/** Lines are drawn once for everyone, so what differs from reader to reader is added here. */
export function dress(line) {
  const { person } = line.dataset;
  line.hidden = isHidden(person);
  if (person === me().person) {
    line.dataset.uiMine = "";
  } else if (one("#speaker")) {
    const opener = button("", { speaker: person });
    opener.setAttribute("aria-label", withName(gettext("Options for %(name)s"), line));
    line.append(opener);
  }
}

/** Only those with lines at this table, since there is nothing else of theirs to show. */
export function listHidden() {
  const list = one("#hidden-speakers");
  if (!list) return;
  const lines = new Map(all("#feed .chat[hidden]").map((line) => [line.dataset.person, line]));
  const offers = [...lines].map(([person, line]) => {
    const offer = button("button quiet", { show: person });
    offer.append(portraitOn(line), withName(gettext("Show %(name)s again"), line));
    return offer;
  });
  list.hidden = !offers.length;
  if (list.textContent !== offers.map((offer) => offer.textContent).join("")) {
    list.replaceChildren(...offers);
  }
}

function applyHidden() {
  for (const line of all("#feed .chat")) line.hidden = isHidden(line.dataset.person);
  listHidden();
  emit("talk:filtered");
}

function setHidden(person, hiding) {
  if (hiding) hidden.add(person);
  else hidden.delete(person);
  remembered.set(STORED_AS, [...hidden].join(" "));
  applyHidden();
}

function offerChoices() {
  const dialog = one("#speaker");
  const { person } = dialog.dataset;
  const powers = one("#voice i")?.dataset;
  const isIn = (list) => powers[list].split(" ").includes(person);
  one("[data-do=mute][data-on='1']", dialog).hidden = !powers || isIn("muted");
  one("[data-do=mute][data-on='0']", dialog).hidden = !powers || !isIn("muted");
  one("[data-do=bar]", dialog).hidden = !powers || isIn("seated");
}

function openChoices(opener) {
  const [dialog, line] = [one("#speaker"), opener.closest(".chat")];
  dialog.dataset.person = line.dataset.person;
  one("h2", dialog).replaceChildren(portraitOn(line), one("bdi", line).cloneNode(true));
  for (const choice of all("[data-do]", dialog)) choice.dataset.who = line.dataset.person;
  one("[data-do=bar]", dialog).dataset.confirm = withName(
    gettext("Remove %(name)s? You can let them back later."),
    line,
  );
  offerChoices();
  dialog.showModal();
}

/** The roster replaces a button that has been obeyed with its opposite, which inherits the focus. */
function keepFocus() {
  let heir;
  on("table:removing", (old) => {
    const { do: command, who } = document.activeElement.dataset;
    if (!command || !old.contains(document.activeElement)) return;
    const fold = old.closest(".moderation");
    const selector = `[data-do=${command}]${who ? `[data-who="${who}"]` : ""}`;
    if (fold) heir = () => one(selector, fold) ?? one("summary", fold);
  });
  on("table:updated", () => {
    heir?.()?.focus();
    heir = null;
  });
}

export function mindSpeakers() {
  onClick("[data-speaker]", openChoices);
  onClick("#speaker [data-hide]", () => setHidden(one("#speaker").dataset.person, true));
  onClick("#hidden-speakers button", (offer) => {
    setHidden(offer.dataset.show, false);
    one("#feed").focus();
  });
  addEventListener("storage", ({ key }) => {
    if (key !== STORED_AS) return;
    hidden = readHidden();
    applyHidden();
  });
  keepFocus();
}
