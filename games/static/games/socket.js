// Keeps the table's socket open. htmx swaps in what arrives; this decides when to reconnect,
// because htmx has no heartbeat and ignores the close codes that Daphne can send.

import { all, emit, on, one, toast } from "./page.js";
import { patchExtension } from "./patch.js";

const RELOAD = 4001;
const LONGEST_SILENCE = 25_000;
const TIME_TO_ANSWER = 4_000;
const FAILURES_BEFORE_CHECKING = 3;

let socket;
let openAnother;
let failures = 0;
let timer;
let answerIsOwed = false;

export function send(command) {
  if (socket?.readyState !== WebSocket.OPEN) {
    // A move that waited in a queue would answer a game that has moved on.
    toast("Not connected, so that was not sent.");
    return false;
  }
  socket.send(JSON.stringify(command));
  if (command.do === "move" && !answerIsOwed) {
    answerIsOwed = true;
    reconnectIn(TIME_TO_ANSWER);
  }
  return true;
}

export function move(type, keys = {}) {
  return send({ do: "move", move: type, moment: one("#clock i").dataset.moment, ...keys });
}

function reconnectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(reconnect, milliseconds);
}

function reconnect() {
  one("#offline").hidden = false;
  socket.onclose = null;
  socket.close();
  openAnother();
}

function createSocket(url) {
  const created = new WebSocket(url);
  socket = created;
  reconnectIn(TIME_TO_ANSWER * (1 + failures));
  queueMicrotask(() => {
    // These replace the handlers that htmx has just set.
    created.onerror = null;
    created.onclose = closed;
  });
  return created;
}

async function closed({ code }) {
  one("#offline").hidden = false;
  if (code === RELOAD) return location.reload();
  failures += 1;
  reconnectIn(Math.min(1500, 100 * 2 ** failures) * (0.6 + 0.4 * Math.random()));
  if (failures % FAILURES_BEFORE_CHECKING === 0) {
    // A refused socket looks like a dead network. The page itself can tell them apart.
    const page = await fetch(location.href).catch(() => null);
    if (page && page.status < 500 && !(await page.text()).includes("ws-connect")) {
      location.reload();
    }
  }
}

function received() {
  if (one("#signals [data-signal=ping]")) failures = 0;
  const fresh = !one("#offline").hidden || !document.body.dataset.uiLive;
  one("#offline").hidden = true;
  document.body.dataset.uiLive = "yes";
  answerIsOwed = false;
  reconnectIn(LONGEST_SILENCE);
  if (fresh) emit("table:connected");
  for (const signal of all("#signals i")) {
    signal.remove();
    emit(`signal:${signal.dataset.signal}`, { ...signal.dataset, text: signal.textContent });
  }
  if (one("#clock i")) emit("table:updated", { fresh });
}

export function connect() {
  // htmx opens the socket once the page has loaded, which is after this module has run.
  htmx.defineExtension("patch", {
    ...patchExtension,
    init(api) {
      openAnother = () => api.getInternalData(document.body).webSocket.publicInterface.reconnect();
    },
  });
  htmx.createWebSocket = createSocket;
  on("htmx:wsAfterMessage", received);
  on("signal:ping", ({ nonce }) => send({ do: "pong", nonce }));
  // After sleep or a change of network, a dead socket can look open for minutes.
  addEventListener("online", reconnect);
  addEventListener("offline", () => reconnectIn(0));
  navigator.connection?.addEventListener("typechange", reconnect);
  let hiddenAt = 0;
  on("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > 1000) reconnect();
  });
}
