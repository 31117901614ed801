// The log, the chat and reactions.

import { bubble, splash } from "./motion.js";
import { isOn, me, on, onClick, one, seatElement } from "./page.js";
import { send } from "./socket.js";
import { sound } from "./sound.js";

const LINES_KEPT = 200;
let newest;
let lastSaid = "";

export function openTalk(open) {
  one("#talk").toggleAttribute("data-ui-open", open);
  one("#talk-toggle").setAttribute("aria-expanded", open);
  one("#talk-toggle").removeAttribute("data-ui-unread");
  one("#feed").scrollTop = one("#feed").scrollHeight;
}

function followFeed({ fresh }) {
  const feed = one("#feed");
  const lines = [...feed.children];
  const added = fresh ? lines.slice(-1) : lines.slice(lines.indexOf(newest) + 1);
  newest = lines.at(-1);
  const heard = added.filter((line) => isOn("chat") || !line.matches(".chat")).slice(-3);
  if (heard.length) {
    const copies = heard.flatMap((line) => [...line.cloneNode(true).childNodes, " "]);
    one("#ticker").replaceChildren(...copies);
  }
  const fromOthers = heard.some(({ dataset }) => dataset.person && dataset.person !== me().person);
  if (fromOthers && !fresh && !one("#talk[data-ui-open]")) {
    one("#talk-toggle")?.setAttribute("data-ui-unread", "");
  }
  for (const old of lines.slice(0, -LINES_KEPT)) old.remove();
  const reading = !fresh && feed.matches(":hover, :focus");
  if (added.length && !reading) feed.scrollTop = feed.scrollHeight;
}

function say(event) {
  event.preventDefault();
  const input = one("#chat input");
  if (input.value.trim() && send({ do: "say", text: input.value })) {
    lastSaid = input.value;
    input.value = "";
  }
}

export function keepTalking() {
  on("table:updated", followFeed);
  on("signal:bubble", ({ text, seat, person }) => {
    if (!person || isOn("chat")) bubble(text, seatElement(seat));
  });
  on("signal:shout", ({ text }) => {
    splash(text, 800);
    sound("order");
  });
  on("signal:refused", ({ unsent }) => {
    if (unsent) one("#chat input").value ||= lastSaid;
  });
  one("#chat")?.addEventListener("submit", say);
  onClick("#talk-toggle", () => openTalk(!one("#talk[data-ui-open]")));
}
