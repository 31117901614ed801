// A page that is out of date asks for itself again, and says so when it cannot.

import "./redraw.js";
import "./watch.js";

const REFUSALS = [401, 403, 404, 410];
const FAILURES_BEFORE_TELLING = 3;

let failures = 0;

function onPoll(name, listener) {
  document.addEventListener(name, (event) => {
    const poller = event.detail.elt;
    if (poller.matches(".poller")) listener(poller, event);
  });
}

/** A page may have several pollers, and one notice is enough. */
function tell(poller, trouble) {
  if (document.querySelector(`[data-trouble=${trouble}]:not([hidden])`)) return;
  poller.hidden = !trouble;
  for (const notice of poller.children) notice.hidden = notice.dataset.trouble !== trouble;
}

/** Someone who was logged out may be led to the login page, which has no such element. */
function isRefusal({ status, responseText }, target) {
  return status === 200 ? !responseText.includes(` id="${target.id}"`) : REFUSALS.includes(status);
}

onPoll("htmx:beforeOnLoad", (poller, event) => {
  const { xhr, target } = event.detail;
  if (xhr.getResponseHeader("HX-Redirect") || !isRefusal(xhr, target)) return;
  event.preventDefault();
  poller.removeAttribute("data-watch");
  tell(poller, "refused");
});

onPoll("htmx:afterRequest", (poller, { detail }) => {
  if (!poller.dataset.watch) return;
  failures = detail.successful ? 0 : failures + 1;
  if (!failures) tell(poller, null);
  if (failures >= FAILURES_BEFORE_TELLING) tell(poller, "unreachable");
});
