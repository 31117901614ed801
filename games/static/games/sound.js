// The table's sounds, made on the spot rather than downloaded.

import { isOn } from "./page.js";

/** Each note is a pitch in hertz, a start and a length in seconds, and a waveform. */
const SOUNDS = {
  card: [[190, 0, 0.05, "triangle"]],
  count: [[520, 0, 0.12, "sine"]],
  turn: [
    [660, 0, 0.1, "sine"],
    [880, 0.1, 0.18, "sine"],
  ],
  refused: [[140, 0, 0.16, "square"]],
  slap: [[95, 0, 0.12, "sawtooth"]],
  order: [
    [1320, 0, 0.15, "sine"],
    [1760, 0.07, 0.3, "sine"],
  ],
  result: [523, 659, 784, 1047].map((pitch, n) => [pitch, n * 0.09, 0.25, "triangle"]),
};

let audio;

// Browsers allow neither sound nor buzzing before the first touch.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

export function sound(name) {
  if (!audio || !isOn("sound")) return;
  for (const [frequency, start, length, type] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(type === "square" ? 0.04 : 0.14, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    const tone = new OscillatorNode(audio, { frequency, type });
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

export function buzz(pattern) {
  if (navigator.userActivation?.hasBeenActive && isOn("sound")) navigator.vibrate?.(pattern);
}
