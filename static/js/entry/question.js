// A question holds the keyboard until it is answered, so a scorer who types on without looking up
// cannot put the next score on the wrong line. A refusal is a question with no choices.

import { element, part, showNote } from "./row.js";
import { sound } from "./sound.js";
import { addStray, continuesAResult, forgetStrays, hasStrays } from "./strays.js";

let asked = null;

export const askedRow = () => asked?.row;
export const questions = { onChange() {} };

/** Esc goes back to `cell`, and calls `onAnswer` with no choice. */
export function ask(row, words, { choices = [], onAnswer = () => {}, cell = "text", escape = "Edit" } = {}) {
  closeQuestion();
  asked = { row, choices, onAnswer, cell };
  row.classList.add("asking");
  showNote(row, words, [
    ...choices.map(({ key, label }) => [key, element("kbd", {}, key), ` ${label}`]),
    ["Escape", element("kbd", {}, "Esc"), ` ${escape}`],
  ]);
  const note = part(row, "note");
  note.tabIndex = -1;
  note.focus();
  sound();
  questions.onChange();
}

export function closeQuestion() {
  asked?.row.classList.remove("asking");
  asked = null;
  forgetStrays();
}

/** Anything but a choice's key goes back to the field. */
export function answer(key) {
  const { row, choices, onAnswer, cell } = asked;
  closeQuestion();
  const field = part(row, cell);
  field.focus();
  field.select(); // so that typing the right result replaces the wrong one
  onAnswer(choices.find((choice) => choice.key === key));
  questions.onChange();
}

export function questionKey(event) {
  const { key, target } = event;
  // Once the scorer has typed on, Tab, Enter and Backspace belong to the lines that they think they are on.
  const isLooking = !hasStrays();
  const usesButtons = key === "Tab" || (target.matches("button") && ["Enter", " "].includes(key));
  if ((isLooking && usesButtons) || /^F\d/.test(key)) return;
  event.preventDefault();
  if (key === "Escape" || (isLooking && key === "Backspace")) return answer(null);
  const letter = key.toUpperCase();
  if (asked.choices.some((choice) => choice.key === letter) && !continuesAResult(key)) return answer(letter);
  addStray(key, part(asked.row, "note"), "Deal with this first. Typed since, and not entered:");
}
