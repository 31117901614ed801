import { drafts, fieldsOf, fill, keepDraft } from "./drafts.js";
import { startOutbox } from "./outbox.js";
import { paintPicker } from "./picker.js";

for (const form of document.forms) paintPicker(form);
startOutbox();

// A correction's draft belongs to one version of the sheet, so saving it retires the draft.
const correction = document.querySelector("form[data-draft]");
if (correction) {
  const version = correction.dataset.draft;
  if (drafts().correction?.version === version) fill(correction, drafts().correction.fields);
  correction.addEventListener("input", () => {
    keepDraft("correction", { version, fields: fieldsOf(correction) });
  });
}

// Enter moves on to the next pile. After the last, there is still the 4♣ to think of.
document.addEventListener("keydown", (event) => {
  const piles = [...document.querySelectorAll(".piles [inputmode]")];
  if (event.key !== "Enter" || !piles.includes(event.target)) return;
  event.preventDefault();
  (piles[piles.indexOf(event.target) + 1] ?? event.target.form.querySelector(".primary")).focus();
});

const showOffline = (offline) => () => {
  document.getElementById("offline").hidden = !offline;
};
document.addEventListener("htmx:sendError", showOffline(true));
document.addEventListener("htmx:timeout", showOffline(true));
document.addEventListener("htmx:beforeOnLoad", showOffline(false));

function showLatestRound() {
  const grid = document.querySelector(".round-grid");
  grid?.scrollTo(grid.scrollWidth, 0);
}
document.addEventListener("htmx:afterSwap", showLatestRound);
showLatestRound();
