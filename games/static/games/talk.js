// The log, the chat and reactions.

import { bubble, splash } from "./motion.js";
import { reviseCopies, showChat, showMoves } from "./overheard.js";
import { all, isOn, on, onClick, one, seatElement, toast } from "./page.js";
import { send } from "./socket.js";
import { sound } from "./sound.js";
import { dress, isHidden, listHidden, mindSpeakers } from "./speakers.js";

/** Of chat, and again of moves. */
const LINES_KEPT = 200;
const NEAR_THE_END = 48;
let newest;
/** The number of the last chat line that has been heard, which outlasts a redrawn feed. */
let heardUpTo;
let followsEnd = true;
let lastSaid = "";

const isChat = (line) => line.matches(".chat");
const isWanted = (line) => !line.hidden && (isOn("chat") || !isChat(line));

function scrollToEnd() {
  one("#feed").scrollTop = one("#feed").scrollHeight;
  followsEnd = true;
}

function markUnread(unread) {
  const readsChat = one("#talk").dataset.uiTab === "chat";
  const isShown = one("#talk").offsetParent !== null;
  one("#talk-toggle").toggleAttribute("data-ui-unread", unread && !isShown);
  one("[data-tab=chat]").toggleAttribute("data-ui-unread", unread && !readsChat);
}

function chooseTab(name) {
  one("#talk").dataset.uiTab = name;
  for (const tab of all("#talk [data-tab]")) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  }
  if (name === "chat") markUnread(false);
  scrollToEnd();
}

export function openTalk(open) {
  one("#talk").toggleAttribute("data-ui-open", open);
  one("#talk-toggle").setAttribute("aria-expanded", open);
  if (open && one("#talk-toggle[data-ui-unread]")) chooseTab("chat");
  if (open) scrollToEnd();
}

/** Which of these lines of chat are news. A page that has just opened has missed nothing. */
function unheard(chat, fresh) {
  const numberOf = (line) => Number(line?.dataset.line ?? 0);
  const latest = numberOf(chat[chat.length - 1]);
  const since = heardUpTo ?? latest;
  // A table that has been restarted counts from the beginning.
  heardUpTo = fresh ? latest : Math.max(since, latest);
  return chat.filter((line) => numberOf(line) > since && isWanted(line));
}

function followFeed({ fresh }) {
  const lines = [...one("#feed").children];
  const redrawn = !newest?.isConnected;
  const added = lines.slice(lines.indexOf(newest) + 1);
  if (!added.length && !redrawn) return;
  newest = lines[lines.length - 1];
  const chat = added.filter(isChat);
  for (const line of chat) dress(line);
  if (redrawn) reviseCopies();

  const heard = unheard(chat, fresh);
  const said = heard.filter((line) => !("reaction" in line.dataset));
  const moves = added.filter((line) => !isChat(line)).slice(redrawn ? -1 : 0);
  const passing = [...moves, ...heard.filter((line) => !said.includes(line))];
  if (passing.length) showMoves(passing.slice(-3));
  for (const line of said) showChat(line);

  for (const kind of [lines.filter(isChat), lines.filter((line) => !isChat(line))]) {
    for (const old of kind.slice(0, -LINES_KEPT)) old.remove();
  }
  if (one("#talk")) followInPanel(heard, redrawn || chat.length > 0);
}

function followInPanel(heard, chatHasChanged) {
  if (heard.some((line) => !("uiMine" in line.dataset))) markUnread(true);
  if (chatHasChanged) {
    one("#talk").toggleAttribute("data-ui-empty", !one("#feed .chat"));
    listHidden();
  }
  if (followsEnd && (chatHasChanged || one("#talk").dataset.uiTab === "moves")) scrollToEnd();
}

function say(event) {
  event.preventDefault();
  const input = one("#chat input");
  if (input.value.trim() && send({ do: "say", text: input.value })) {
    lastSaid = input.value;
    input.value = "";
    chooseTab("chat");
  }
}

function runPanel() {
  one("#chat").addEventListener("submit", say);
  one("#feed").addEventListener("scroll", ({ target: feed }) => {
    followsEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < NEAR_THE_END;
  });
  new ResizeObserver(() => followsEnd && scrollToEnd()).observe(one("#feed"));
  onClick("#talk [data-tab]", (tab) => chooseTab(tab.dataset.tab));
  onClick("#talk-toggle", () => openTalk(!one("#talk[data-ui-open]")));
  onClick(".talk-close", () => {
    openTalk(false);
    one("#talk-toggle").focus();
  });
  on("table:updated", () => {
    one("#composer").hidden = Boolean(one("#voice .silence"));
  });
  on("signal:refused", ({ unsent }) => {
    if (unsent) one("#chat input").value ||= lastSaid;
  });
}

export function keepTalking() {
  on("table:updated", followFeed);
  on("talk:filtered", reviseCopies);
  on("signal:notice", ({ text }) => toast(text));
  on("signal:bubble", ({ text, seat, person }) => {
    if (!person || (isOn("chat") && !isHidden(person))) bubble(text, seatElement(seat));
  });
  on("signal:shout", ({ text }) => {
    splash(text, 800);
    sound("order");
  });
  mindSpeakers();
  if (one("#talk")) runPanel();
}
