// Tells each element with `data-watch` when what it was drawn from is out of date, by the event
// "outdated". All of a page's elements share one socket, which is open while the page can be seen.

const HEARTBEAT = 25_000;
const TIME_TO_ANSWER = 5_000;
const PAUSE_AFTER_FAILURE = 2_000;
const LONGEST_WAIT_TO_RECONNECT = 3_000;

const watchers = () => [...document.querySelectorAll("[data-watch]")];
let socket = null;
let timer;
let failures = 0;

function next(step, milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(step, milliseconds);
}

function tell(token = "") {
  for (const element of watchers()) {
    if (element.dataset.watch.includes(token)) htmx.trigger(element, "outdated");
  }
}

function close() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  socket = null;
}

/** Until there is a socket again the page asks for itself, which also finds out what is wrong. */
function lost() {
  close();
  failures += 1;
  const wait = Math.min(LONGEST_WAIT_TO_RECONNECT, 250 * 2 ** failures);
  next(catchUp, wait * (0.6 + 0.4 * Math.random()));
}

function catchUp() {
  close();
  if (document.hidden) return;
  tell();
  watch();
}

function heard({ data }) {
  failures = 0;
  next(watch, HEARTBEAT);
  const { outdated } = JSON.parse(data);
  if (outdated) tell(outdated);
}

function watch() {
  const tokens = watchers().map((element) => element.dataset.watch);
  if (document.hidden || !tokens.length) return close();
  if (!socket) {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/pages/`);
    Object.assign(socket, { onopen: watch, onmessage: heard, onclose: lost });
  } else if (socket.readyState === WebSocket.OPEN) socket.send(tokens.join(" "));
  else return;
  next(lost, TIME_TO_ANSWER);
}

// The answer has brought new tokens or, if it failed, left the old ones to be told of again.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const unlessWaiting = () => (socket || !failures) && watch();
  setTimeout(unlessWaiting, detail.successful ? 0 : PAUSE_AFTER_FAILURE);
});
document.addEventListener("visibilitychange", catchUp);
// After sleep or a change of network, a dead socket can look open for minutes.
addEventListener("online", catchUp);
addEventListener("offline", catchUp);
watch();
