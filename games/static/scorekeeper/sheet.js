import { keepCorrection } from "./correction.js";
import { follow } from "./following.js";
import { askBeforeLeavingOffline } from "./offline.js";
import { startOutbox } from "./outbox.js";
import { paintPicker } from "./picker.js";

const [poller, outbox, correction] = ["poller", "outbox", "correction"].map((id) =>
  document.getElementById(id),
);

for (const form of document.forms) paintPicker(form);
if (poller) follow(poller);
if (outbox) startOutbox();
if (correction) keepCorrection(correction);
// Last, so that it leaves alone the forms that the others take over.
askBeforeLeavingOffline();

// Enter moves on to the next pile. After the last, there is still the 4♣ to think of.
document.addEventListener("keydown", (event) => {
  const piles = [...document.querySelectorAll(".piles [inputmode]")];
  if (event.key !== "Enter" || !piles.includes(event.target)) return;
  event.preventDefault();
  (piles[piles.indexOf(event.target) + 1] ?? event.target.form.querySelector(".primary")).focus();
});
