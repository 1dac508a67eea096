// The round clock on the wall, and its warnings.

import { drawTimes, WARNING_SECONDS } from "./clock_face.js";

const CHIMES = [
  { at: WARNING_SECONDS, notes: [880, 660] },
  { at: 0, notes: [880, 880, 880, 660] },
];
const NOTE_SECONDS = 0.45;

const button = document.getElementById("sound");
const hint = document.getElementById("sound-hint");
let audio = null; // a browser allows sound only after a click
let before = null;

function play(notes) {
  audio.resume();
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.8, start).exponentialRampToValueAtTime(0.01, start + NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  });
}

// Returns whether the room needs the clock, and not a ranking.
export function tick(wall) {
  const left = drawTimes(wall);
  const crossed = CHIMES.filter(({ at }) => before !== null && left !== null && before > at && left <= at);
  if (audio && crossed.length) play(crossed.at(-1).notes);
  before = left;
  button.hidden = !wall.querySelector(".clock-screen");
  hint.hidden = button.hidden || Boolean(audio);
  // A clock that has long run out has been forgotten.
  return left !== null && Math.abs(left) <= WARNING_SECONDS;
}

button.addEventListener("click", () => {
  audio?.close();
  audio = audio ? null : new AudioContext();
  if (audio) play([660]); // to set the volume by
  button.textContent = audio ? "Turn the sound off" : "Turn the sound on";
});
