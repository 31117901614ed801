// Picking and playing cards in President, and giving orders. The server says what is legal.

import { fill, gettext, pgettext } from "../../site/words.js";
import { flyIn, flyOut, shake } from "../motion.js";
import { all, me, on, onClick, one, seatElement, toast } from "../page.js";
import { move } from "../socket.js";
import { sound } from "../sound.js";
import { fitTable } from "./fit.js";

let picked = [];
let arrivals = [];
let autoPass;

const hand = () => all("#hand [data-card]").map((button) => button.dataset.card);
const moment = () => one("#clock i").dataset.moment;
const owed = () => Number(one("[data-give]")?.dataset.give ?? 0);

/** The plays that the server allows now, such as { rank: "9", count: 2, words: "two 9s" }. */
function plays() {
  const listed = one("[data-play]")?.dataset.plays.split(";").filter(Boolean) ?? [];
  return listed.map((play) => ({ rank: play[0], count: Number(play[1]), words: play.slice(2) }));
}

function pick(card) {
  const fewest = plays().find((play) => play.rank === card[0]);
  const kin = hand().filter((other) => other[0] === card[0] && other !== card);
  if (owed() && !picked.includes(card)) {
    picked = [...picked, card].slice(-owed());
  } else if (one("[data-play]:enabled") && !fewest) {
    shake(one(`#hand [data-card="${card}"]`));
    const needs = one("#trick .caption").textContent;
    toast(fill(pgettext("as a sentence", "%(needs)s."), { needs }));
  } else if (picked.includes(card)) {
    picked = fewest?.count > 1 ? [] : picked.filter((other) => other !== card);
  } else if (fewest?.count > 1 || picked[0]?.[0] !== card[0]) {
    picked = [card, ...kin].slice(0, fewest?.count ?? 1);
  } else {
    picked.push(card);
  }
  showPicks();
}

/** Takes one more of the rank, or puts them all back once no more could be played. */
function pickByKey(rank) {
  const held = hand().filter((card) => card[0] === rank);
  const spare = held.find((card) => !picked.includes(card));
  const taken = held.filter((card) => picked.includes(card)).length;
  const counts = plays()
    .filter((play) => play.rank === rank)
    .map((play) => play.count);
  if (spare && (!counts.length || taken < Math.max(...counts))) return pick(spare);
  picked = picked.filter((card) => !held.includes(card));
  showPicks();
}

function showPicks() {
  const button = one("[data-play]");
  const myTurn = button?.disabled === false;
  const allowed = (card) => !myTurn || plays().some((play) => play.rank === card[0]);
  picked = picked.filter((card) => hand().includes(card) && allowed(card));
  for (const card of all("#hand [data-card]")) {
    card.setAttribute("aria-pressed", picked.includes(card.dataset.card));
    card.toggleAttribute("data-ui-dimmed", !allowed(card.dataset.card));
  }
  if (!myTurn) return;
  const play = plays().find(
    ({ rank, count }) => rank === picked[0]?.[0] && count === picked.length,
  );
  button.textContent = playLabel(play);
  one("[data-move=pass]").hidden = !plays().length;
}

function playLabel(play) {
  if (play) return fill(gettext("Play %(cards)s"), { cards: play.words });
  if (picked.length) return pgettext("a move", "Play");
  return plays().length ? gettext("Pick a card") : pgettext("a move", "Pass");
}

function playPicked(button) {
  if (!plays().length) {
    button.toggleAttribute("data-ui-sent", move("pass"));
  } else if (!picked.length) {
    toast(gettext("Tap a card first."));
  } else if (move("play", { cards: picked })) {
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
  toast("");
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

onClick("#hand [data-card]", (button) => pick(button.dataset.card));
onClick("[data-play]:not([data-ui-sent])", playPicked);
onClick("[data-give]:not([data-ui-sent])", (button) => {
  button.toggleAttribute("data-ui-sent", move("give", { cards: picked }));
});
onClick(".seat", giveOrder);
onClick("[data-refill]", (button) => {
  const armed = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", armed);
  toast(armed ? gettext("Tap whoever is to fetch it.") : "");
});

on("signal:hint", ({ text, cards }) => {
  picked = cards.split(" ");
  showPicks();
  toast(text);
});
on("table:key", (key) => {
  if (key === "H") one("[data-do=hint]")?.click();
  if (key === "P") one("[data-move=pass]")?.click();
  pickByKey(key === "0" ? "T" : key);
});
on("table:added", (element) => arrivals.push(element));
on("table:removing", (element) => {
  if (element.matches("#plays > :last-child") && one(".caption.won")) {
    flyOut(element, one(`.seat[data-chair="${all(".seat").length - 1}"]`));
  }
});
on("table:updated", ({ fresh }) => {
  fitTable();
  markOutranked();
  one("#plays")?.toggleAttribute("data-ui-won", Boolean(one(".caption.won")));
  showPicks();
  animateArrivals(fresh);
  passIfStuck();
});
