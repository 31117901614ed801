// Playing cards in President, and giving orders. The server says what is legal.

import { fill, gettext } from "../../site/words.js";
import { pickedBy } from "../keys.js";
import { flyIn, flyOut, shake } from "../motion.js";
import { all, me, on, onClick, one, seatElement, toast } from "../page.js";
import { move } from "../socket.js";
import { sound } from "../sound.js";
import { fitTable } from "./fit.js";
import { handOver, pick, pickByKey, pickNamed, plays, shortOfJokers, showPicks } from "./picks.js";

let arrivals = [];
let autoPass;
let hint;

const moment = () => one("#clock i").dataset.moment;

function playPicked(button) {
  const short = shortOfJokers();
  if (!plays().length) {
    button.toggleAttribute("data-ui-sent", move("pass"));
  } else if (!one("#hand [aria-pressed=true]")) {
    toast(gettext("Tap a card first."));
  } else if (short) {
    for (const joker of all("[data-ui-wanted]")) shake(joker);
    toast(fill(gettext("Tap a joker to make %(cards)s."), { cards: short.words }));
  } else if (move("play", { cards: handOver() })) {
    for (const sent of [button, ...all("#hand [aria-pressed=true]")]) sent.dataset.uiSent = "";
  }
}

/** After about as long as a person takes, so that the others learn nothing from it. */
function passIfStuck() {
  const stuck = () => one("[data-play]:enabled:not([data-ui-sent])") && !plays().length;
  if (!("autoPass" in document.body.dataset) || !stuck() || autoPass === moment()) return;
  const turn = moment();
  autoPass = turn;
  const pass = () => turn === moment() && stuck() && move("pass", { automatic: true });
  setTimeout(pass, 900 + 1600 * Math.random());
}

/** A reason takes a while to read, so it stays until the turn is over or it is tapped. */
function showHint(text) {
  toast(text, { lingers: true });
  hint = { text, turn: moment() };
}

function dropHint() {
  if (one("#toast").textContent === hint?.text) toast("");
  hint = undefined;
}

function markOutranked() {
  const { outranks = "", thing } = one("[data-outranks]")?.dataset ?? {};
  const order = thing === "forfeit" ? gettext("Order a forfeit") : gettext("Order a drink");
  one(".president")?.toggleAttribute("data-ui-refills", Boolean(one("[data-refill]")));
  for (const seat of all(".seat")) {
    const marked = outranks.split(" ").includes(seat.dataset.seat);
    seat.toggleAttribute("data-ui-sign", marked);
    seat.title = marked ? order : "";
  }
}

function giveOrder(seat) {
  if (!me().seat) return;
  const refill = one("[data-refill][aria-pressed=true]");
  refill?.setAttribute("aria-pressed", false);
  move(refill ? "refill" : "drink", { target: Number(seat.dataset.seat) });
}

function animateArrivals(fresh) {
  const dealt = arrivals.filter((element) => element.dataset.card);
  const played = arrivals.filter((element) => element.dataset.from);
  arrivals = [];
  if (fresh) return;
  for (const [n, card] of dealt.entries()) flyIn(card, one("#trick"), { delay: n * 40 });
  for (const play of played) flyIn(play, seatElement(play.dataset.from));
  if (dealt.length || played.length) sound("card");
}

onClick("#hand [data-card]", pick);
onClick("[data-play]:not([data-ui-sent])", playPicked);
onClick("[data-give]:not([data-ui-sent])", (button) => {
  button.toggleAttribute("data-ui-sent", move("give", { cards: handOver() }));
});
onClick(".seat", giveOrder);
onClick("#toast", dropHint);
onClick("[data-refill]", (button) => {
  const armed = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", armed);
  toast(armed ? gettext("Tap whoever is to fetch it.") : "");
});

on("signal:hint", ({ text, cards }) => {
  pickNamed(cards);
  showPicks();
  showHint(text);
});
on("table:key", (key) => {
  if (key === "H") one("[data-do=hint]")?.click();
  if (key === "P") one("[data-move=pass]")?.click();
  pickByKey(pickedBy(key));
});
on("table:added", (element) => arrivals.push(element));
on("table:removing", (element) => {
  if (element.matches("#plays > :last-child") && one(".caption.won")) {
    flyOut(element, one(`.seat[data-chair="${all(".seat").length - 1}"]`));
  }
});
on("table:updated", ({ fresh }) => {
  if (hint && hint.turn !== moment()) dropHint();
  fitTable();
  markOutranked();
  for (const seat of all(".seat")) {
    seat.toggleAttribute("data-ui-fallen", Boolean(one(".fallen", seat)));
  }
  one("#plays")?.toggleAttribute("data-ui-won", Boolean(one(".caption.won")));
  showPicks();
  animateArrivals(fresh);
  passIfStuck();
});
