// How far each board has got, as in scoring/queries/entry.py.

import { boards, knownNumbers, setup } from "./boards.js";
import { hasResult, isFilled, linesAsTheyStand, ownLines } from "./lines.js";

/** Each board as "empty", "partial" or "done". `asKnown` leaves out whatever has arrived from others. */
export function progress({ asKnown = false } = {}) {
  const counts = (asKnown ? knownNumbers() : [...boards.keys()]).map((number) => {
    const lines = asKnown ? ownLines(number) : linesAsTheyStand(number);
    const typed = lines.filter(isFilled).length;
    return { number, lines: lines.length, typed, filled: asKnown ? typed : lines.filter(hasResult).length };
  });
  const tally = new Map();
  for (const { typed } of counts) if (typed) tally.set(typed, (tally.get(typed) ?? 0) + 1);
  const [commonest = 0] = [...tally.keys()].sort((a, b) => tally.get(b) - tally.get(a) || b - a);
  const usual = setup.hasMovement ? 0 : commonest;
  return counts.map(({ number, lines, filled }) => {
    const state = !filled ? "empty" : filled < Math.max(usual, lines) ? "partial" : "done";
    return { number, state, isUnfinished: state !== "done" && (lines > 0 || !setup.hasMovement) };
  });
}
