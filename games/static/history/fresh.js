// A page asks whether it is out of date while someone can see it, and says when it cannot find out.

import "./redraw.js";

const REFUSALS = [401, 403, 404, 410];
const FAILURES_BEFORE_TELLING = 3;

const refused = new WeakSet();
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

onPoll("htmx:beforeRequest", (poller, event) => {
  if (document.hidden || refused.has(poller)) event.preventDefault();
});

onPoll("htmx:beforeOnLoad", (poller, event) => {
  const { xhr, target } = event.detail;
  if (xhr.getResponseHeader("HX-Redirect") || !isRefusal(xhr, target)) return;
  event.preventDefault();
  refused.add(poller);
  tell(poller, "refused");
});

onPoll("htmx:afterRequest", (poller, { detail }) => {
  if (refused.has(poller)) return;
  failures = detail.successful ? 0 : failures + 1;
  if (!failures) tell(poller, null);
  if (failures >= FAILURES_BEFORE_TELLING) tell(poller, "unreachable");
});
