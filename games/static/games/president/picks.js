// Which cards of a hand are picked. The server says what may be played, and which cards are wild.

import { fill, gettext, ngettext, pgettext } from "../../site/words.js";
import { shake } from "../motion.js";
import { all, one, toast } from "../page.js";

/** The cards' buttons, since two cards may be alike. */
let picked = [];

const hand = () => all("#hand [data-card]");
const rankOf = (card) => card.dataset.card[0];
const isWild = (card) => "wild" in card.dataset;
const isPlain = (card) => !isWild(card);
const unpicked = () => hand().filter((card) => !picked.includes(card));
const giveButton = () => one("[data-give]");

/** The plays that the server allows now, such as { rank: "9", count: 2, words: "two 9s" }. */
export function plays() {
  const listed = one("[data-play]")?.dataset.plays.split(";").filter(Boolean) ?? [];
  return listed.map((play) => ({
    rank: play[0],
    count: Number.parseInt(play[1], 36),
    words: play.slice(2),
  }));
}

const playsLike = (card) => plays().filter(({ rank }) => rank === rankOf(card));

/** Out of turn there are no plays, and so no limit. */
const mostOf = (found) => (found.length ? Math.max(...found.map(({ count }) => count)) : Infinity);

/** The smallest play that the picked cards are, or could grow into. */
function aim() {
  const card = picked.find(isPlain) ?? picked[0];
  return card && playsLike(card).find(({ count }) => count >= picked.length);
}

const spareKin = (card) => unpicked().filter((other) => rankOf(other) === rankOf(card));

/** The play that the picked cards would be with more jokers, if nothing else can make it. */
export function shortOfJokers() {
  const [card, play] = [picked.find(isPlain), aim()];
  return card && play?.count > picked.length && !spareKin(card).length ? play : null;
}

function isAllowed(card) {
  const lowest = giveButton()?.dataset.lowest;
  if (lowest) return lowest.split(" ").some((name) => name[0] === rankOf(card));
  return !one("[data-play]:enabled") || playsLike(card).length > 0;
}

/** Only with cards of the rank: a joker is never spent without a tap of its own. */
function makeUpTheNumber() {
  const [card, play] = [picked.find(isPlain), aim()];
  if (card && play) picked.push(...spareKin(card).slice(0, play.count - picked.length));
}

/** In a set that is full, a joker makes way first. */
function addPlain(card) {
  const other = picked.find(isPlain);
  const kept = other && rankOf(other) !== rankOf(card) ? [] : picked;
  picked = [card, ...kept.filter(isPlain), ...kept.filter(isWild)];
  picked = picked.slice(0, mostOf(playsLike(card)));
}

/** In a set that is full, it takes the place of a card, but leaves one to give the rank. */
function addWild(joker) {
  const [first, ...others] = picked.filter(isPlain);
  const most = mostOf(first ? playsLike(first) : plays());
  const kept = first && most > 1 ? [first] : [];
  picked = [...kept, joker, ...picked.filter(isWild), ...others].slice(0, most);
}

function addToGift(card) {
  const { give, lowest } = giveButton().dataset;
  if (picked.length >= Number(give)) {
    const kin = lowest && picked.find((other) => rankOf(other) === rankOf(card));
    picked.splice(kin ? picked.indexOf(kin) : 0, 1);
  }
  picked.push(card);
}

function putBack(cards) {
  picked = picked.filter((card) => !cards.includes(card));
  if (cards.every(isWild)) makeUpTheNumber();
  else if (playsLike(cards[0])[0]?.count > 1) picked = [];
}

function refuse(card) {
  shake(card);
  if (giveButton()) return toast(one(".prompt").textContent);
  const needs = one("#trick .caption").textContent;
  toast(fill(pgettext("as a sentence", "%(needs)s."), { needs }));
}

export function pick(card) {
  // A reminder to tap a joker would go on naming a set that is no longer picked.
  if (shortOfJokers()) toast("");
  if (!isAllowed(card)) {
    refuse(card);
  } else if (picked.includes(card)) {
    putBack([card]);
  } else if (giveButton()) {
    addToGift(card);
  } else {
    (isWild(card) ? addWild : addPlain)(card);
    makeUpTheNumber();
  }
  showPicks();
}

/** Takes one more of the rank, or puts them all back once no more could be played. */
export function pickByKey(rank) {
  const taken = () => picked.filter((card) => rankOf(card) === rank);
  const [before, spare] = [taken().length, unpicked().find((card) => rankOf(card) === rank)];
  if (spare) pick(spare);
  if (before && taken().length <= before) putBack(taken());
  showPicks();
}

/** From the server's "9S 9S XB". */
export function pickNamed(names) {
  picked = [];
  for (const name of names.split(" ")) {
    const card = unpicked().find(({ dataset }) => dataset.card === name);
    if (card) picked.push(card);
  }
}

/** The names of the picked cards, in the order of the hand. */
export function handOver() {
  for (const card of picked) {
    // Of two twins, the server's next hand has only the first key, so that goes to the one kept.
    const kept = unpicked().find(({ dataset }) => dataset.card === card.dataset.card);
    if (kept && card.dataset.key === card.dataset.card) {
      [card.dataset.key, kept.dataset.key] = [kept.dataset.key, card.dataset.key];
    }
  }
  return hand()
    .filter((card) => picked.includes(card))
    .map((card) => card.dataset.card);
}

function playLabel() {
  const play = aim();
  if (play?.count === picked.length) return fill(gettext("Play %(cards)s"), { cards: play.words });
  if (shortOfJokers()) {
    const count = play.count - picked.length;
    return fill(ngettext("Pick a joker too", "Pick %(count)s jokers too", count), { count });
  }
  if (picked.length) return pgettext("a move", "Play");
  return plays().length ? gettext("Pick a card") : pgettext("a move", "Pass");
}

export function showPicks() {
  const offered = one("[data-lowest]:not([data-ui-offered])");
  if (offered) {
    offered.dataset.uiOffered = "";
    pickNamed(offered.dataset.lowest);
  }
  // All or none: what is left of a set, such as its joker, is a play that nobody chose.
  if (!picked.every((card) => card.isConnected && isAllowed(card))) picked = [];
  const short = shortOfJokers();
  for (const card of hand()) {
    const isPicked = picked.includes(card);
    card.setAttribute("aria-pressed", isPicked);
    card.toggleAttribute("data-ui-dimmed", !isAllowed(card));
    card.toggleAttribute("data-ui-wanted", Boolean(short) && isWild(card) && !isPicked);
  }
  const button = one("[data-play]:enabled");
  if (!button) return;
  button.textContent = playLabel();
  one("[data-move=pass]").hidden = !plays().length;
}
