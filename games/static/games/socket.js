// Keeps the table's socket open. htmx swaps in what arrives; this decides when to reconnect,
// because htmx has no heartbeat and ignores the close codes that Daphne can send.

import { reload } from "../site/busy.js";
import { gettext } from "../site/words.js";
import { all, emit, on, one, toast } from "./page.js";
import { patchExtension } from "./patch.js";
import { markState } from "./state.js";

const RELOAD = 4001;
/** A close code on which htmx opens another socket. */
const SERVICE_RESTART = 1012;
const LONGEST_SILENCE = 25_000;
const TIME_TO_ANSWER = 4_000;
const FAILURES_BEFORE_CHECKING = 3;

const askingForAnother = new CloseEvent("close", { code: SERVICE_RESTART });
let socket;
let failures = 0;
let timer;
let answerIsOwed = false;

export function send(command) {
  if (socket?.readyState !== WebSocket.OPEN) {
    // A move that waited in a queue would answer a game that has moved on.
    toast(gettext("Not connected, so that was not sent."));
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
  // Whatever was said of an earlier move is not true of this one.
  if (!keys.automatic) toast("");
  return send({ do: "move", move: type, moment: one("#clock i").dataset.moment, ...keys });
}

function reconnectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(reconnect, milliseconds);
}

function reconnect() {
  if (!socket) return;
  one("#offline").hidden = false;
  const old = socket;
  socket = null;
  old.close();
  old.dispatchEvent(askingForAnother);
}

function createSocket(url) {
  const created = new WebSocket(url);
  socket = created;
  reconnectIn(TIME_TO_ANSWER * (1 + failures));
  // These listen before htmx does, so that it hears of no close but the one that we send it.
  created.addEventListener("error", (event) => event.stopImmediatePropagation());
  created.addEventListener("close", (event) => {
    if (event === askingForAnother) return;
    event.stopImmediatePropagation();
    if (created === socket) closed(event);
  });
  return created;
}

async function closed({ code }) {
  one("#offline").hidden = false;
  if (code === RELOAD) return reload();
  failures += 1;
  reconnectIn(Math.min(1500, 100 * 2 ** failures) * (0.6 + 0.4 * Math.random()));
  if (failures % FAILURES_BEFORE_CHECKING === 0) {
    // A refused socket looks like a dead network. The page itself can tell them apart.
    const page = await fetch(location.href).catch(() => null);
    if (page && page.status < 500 && !(await page.text()).includes("ws-connect")) {
      reload();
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
  if (!one("#clock i")) return;
  markState();
  emit("table:updated", { fresh });
}

export function connect() {
  // htmx opens the socket once the page has loaded, which is after this module has run.
  htmx.defineExtension("patch", patchExtension);
  htmx.config.wsReconnectDelay = () => 0;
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
