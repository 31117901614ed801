// Steps through a replay. The move that is wanted is counted here, so that taps add up however
// slow the line is, and only the latest answer is drawn.

import { redraw } from "./redraw.js";

const MILLISECONDS_A_MOVE = 900;

const [board, back, play, next, scrub, stalled] = [
  "board",
  "back",
  "play",
  "next",
  "scrub",
  "stalled",
].map((id) => document.getElementById(id));
const last = Number(scrub.max);

let shown = Number(board.dataset.move);
let wanted = shown;
let playing = "playing" in board.dataset;
let asking;
let timer;

function showControls() {
  scrub.value = wanted;
  back.disabled = wanted === 1;
  next.disabled = wanted === last;
  play.textContent = playing ? play.dataset.pause : play.dataset.play;
}

async function fetchBoard(move, signal) {
  // Without no-store, Back could bring this fragment out of the cache in place of the page.
  const options = { signal, cache: "no-store", headers: { "HX-Target": "board" } };
  const response = await fetch(`?move=${move}`, options);
  return new DOMParser()
    .parseFromString(await response.text(), "text/html")
    .getElementById("board");
}

/** Gives up any earlier move that is still on its way. */
async function seek(move, { andPlay = false } = {}) {
  asking?.abort();
  clearTimeout(timer);
  asking = new AbortController();
  const { signal } = asking;
  wanted = Math.max(1, Math.min(move, last));
  playing = andPlay && wanted < last;
  showControls();
  if (wanted !== shown) {
    const fresh = await fetchBoard(wanted, signal).catch(() => null);
    if (signal.aborted) return;
    stalled.hidden = Boolean(fresh);
    if (!fresh) return seek(shown);
    redraw(board, fresh);
    shown = wanted;
  }
  if (playing) timer = setTimeout(() => seek(shown + 1, { andPlay }), MILLISECONDS_A_MOVE);
  history.replaceState(null, "", `?move=${shown}${location.hash}`);
}

back.addEventListener("click", () => seek(wanted - 1));
next.addEventListener("click", () => seek(wanted + 1));
scrub.addEventListener("change", () => seek(scrub.valueAsNumber));
// Or the next move would pull the slider from under the finger.
scrub.addEventListener("pointerdown", () => playing && seek(shown));
play.addEventListener("click", () => {
  if (playing) seek(shown);
  else seek(wanted === last ? 1 : wanted, { andPlay: true });
});

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?move="]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  seek(Number(new URL(link.href).searchParams.get("move")));
  board.scrollIntoView();
});

seek(shown, { andPlay: playing });
