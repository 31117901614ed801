// Puts times into the reader's own time zone, which only the browser knows.

import { pgettext } from "../site/words.js";

const locale = pgettext("the BCP 47 tag of the locale for dates and times", "en-GB");
const words = new Intl.DateTimeFormat(locale, {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

function localise() {
  for (const time of document.querySelectorAll("time.local")) {
    time.textContent = words.format(new Date(time.dateTime));
  }
}

localise();
document.addEventListener("htmx:afterSwap", localise);

const zone = words.resolvedOptions().timeZone;
for (const select of document.querySelectorAll("select[data-own-zone]")) {
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}
