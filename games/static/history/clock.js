// Puts times into the reader's own time zone, which only the browser knows.

const words = new Intl.DateTimeFormat("en-GB", {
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
  // Browsers keep some zones' old names, so the list is read in the browser's own terms.
  const own = [...select.options].find((option) => option.value === zone || sameZone(option.value));
  if (own) select.value = own.value;
}

function sameZone(timeZone) {
  try {
    return new Intl.DateTimeFormat("en-GB", { timeZone }).resolvedOptions().timeZone === zone;
  } catch {
    return false;
  }
}
