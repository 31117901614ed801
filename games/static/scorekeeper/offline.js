// A page that is left with no connection gives way to the browser's error, and cannot be got back.

import { gettext } from "../site/words.js";

const WARNING = gettext(
  "That needs a connection, and you seem to have none. If you try it, you may lose this page " +
    "until you are connected again.",
);
const QUESTION = `${WARNING}\n\n${gettext("Try it anyway?")}`;

// It only asks, since a browser that is offline can still reach a server on its own machine.
function ask(event) {
  if (!navigator.onLine && !event.defaultPrevented && !confirm(QUESTION)) event.preventDefault();
}

export function askBeforeLeavingOffline() {
  document.addEventListener("submit", ask);
  document.addEventListener("click", (event) => event.target.closest("a[href]") && ask(event));
}
