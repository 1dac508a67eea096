// Keys that have nowhere to go, because a question is open or the last board is done. Each one
// sounds and is shown. None is played later: the scorer goes back to the paper for them.

import { sound } from "./sound.js";

const MARKS = { Enter: "⏎", Tab: "⇥", ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", PageUp: "⇞", PageDown: "⇟", Backspace: "⌫" };
const MOST_SHOWN = 300;
// The letters that answer questions also occur inside results: 3NT, a lead of K or T, and words.
const INSIDE_A_RESULT = /([1-7] ?NT| [SHDC]?[KT]|BY|NOT?|PLAY|AVER|PASSED ?O(UT)?)$/i;

let typed = "";
let notice = null;

export const hasStrays = () => typed !== "";
export const continuesAResult = (key) => INSIDE_A_RESULT.test(typed + key);

export function addStray(key, box, words) {
  const mark = key.length === 1 ? key : MARKS[key];
  if (!mark) return;
  typed += mark;
  notice ??= Object.assign(document.createElement("p"), { className: "ignored" });
  const shown = typed.length > MOST_SHOWN ? `${typed.slice(0, MOST_SHOWN)}…` : typed;
  notice.replaceChildren(`${words} `, Object.assign(document.createElement("samp"), { textContent: shown.replaceAll("⏎", "⏎ ") }));
  box.append(notice);
  sound(0.08);
}

export function forgetStrays() {
  typed = "";
  notice?.remove();
}
