// A question holds the keyboard until it is answered, so a scorer who types on without looking up
// cannot put the next score on the wrong line.

import { element, part, showNote } from "./row.js";

const STRAY_MS = 700;
let asked = null;
let speaker = null;
let lastStray = -Infinity;

export const askedRow = () => asked?.row;

export function ask(row, words, choices, onAnswer) {
  asked = { row, choices, onAnswer };
  lastStray = -Infinity;
  row.classList.add("asking");
  showNote(row, words, [
    ...choices.map(({ key, label }) => [key, element("kbd", {}, key), ` ${label}`]),
    ["Escape", element("kbd", {}, "Esc"), " Edit"],
  ]);
  const note = part(row, "note");
  note.tabIndex = -1;
  note.focus();
}

export function closeQuestion() {
  asked?.row.classList.remove("asking");
  asked = null;
}

/** Anything but a choice's key goes back to the field. */
export function answer(key) {
  const { row, choices, onAnswer } = asked;
  closeQuestion();
  const field = part(row, "text");
  field.focus();
  field.select(); // so that typing the right result replaces the wrong one
  onAnswer(choices.find((choice) => choice.key === key));
}

export function questionKey(event) {
  const pressesButton = event.target.matches("button") && ["Enter", " "].includes(event.key);
  if (event.key === "Tab" || pressesButton || /^F\d/.test(event.key)) return;
  event.preventDefault();
  const key = event.key.toUpperCase();
  // In full flow, the T of 3NT and the K of a lead like HK are not answers.
  const inFlow = event.timeStamp - lastStray < STRAY_MS;
  if (["ESCAPE", "BACKSPACE"].includes(key)) answer(null);
  else if (asked.choices.some((choice) => choice.key === key) && !inFlow) answer(key);
  else if (key !== "SHIFT") {
    lastStray = /^[NSHDC]$/.test(key) ? event.timeStamp : -Infinity;
    if (key !== "ENTER") warnOfIgnoredKey();
  }
}

/** For the scorer whose eyes are on the paper. */
function warnOfIgnoredKey() {
  const note = part(asked.row, "note");
  if (!note.querySelector(".ignored")) {
    note.append(element("b", { className: "ignored" }, " Answer this first: what you typed since is not entered."));
  }
  speaker ??= new AudioContext();
  const tone = new OscillatorNode(speaker, { frequency: 330 });
  tone.connect(new GainNode(speaker, { gain: 0.15 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.08);
}
