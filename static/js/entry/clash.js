// A line that the server would not take because of another scorer's, and the two ways to settle it.
//
// The edit's problem names `theirs`, the same line as they saved it, or else `rivals`, their other
// lines with one of its pairs. Until the scorer chooses, the edit keeps the version that it was
// typed against, so that typing on the line again cannot settle the clash unseen.

import { isSame, knownLines, latestLines, setup, takeInLine } from "./boards.js";
import { change, discard, enqueue, linesOf, standFor } from "./lines.js";
import { counts, sharesAPair } from "./pairs.js";

/** Why the server's answer leaves `entry` unsaved. */
export function problemFrom({ status, message, id, version }, edit, entry) {
  if (status === 409) return { message, isConflict: true, theirs: { id, version } };
  if (edit.section !== setup.section || !counts(entry)) return { message };
  const isNews = (line) => line.id !== edit.id && !isSame(line, knownLines(edit.board).get(line.id));
  const rivals = [...latestLines(edit.board).values()].filter((line) => isNews(line) && counts(line) && sharesAPair(line, entry));
  if (!rivals.length) return { message };
  const saved = rivals.map(({ ns, ew, text }) => `${ns} v ${ew}, ${text}`).join(" and ");
  return { message: `Someone else has saved ${saved}, and a ${setup.entrant === "player" ? "player" : "pair"} counts once on a board.`, isConflict: true, rivals };
}

export function keepMine(line) {
  const { held, problem } = line.edit;
  for (const { id, version, ns, ew } of problem.rivals ?? []) {
    const rival = linesOf(line.board).find((other) => other.id === id);
    if (!rival) continue;
    // A movement's line stays, for the result that belongs there.
    enqueue(rival, { ns, ew, text: "", remove: !setup.hasMovement });
    change(rival, { version });
  }
  change(line, problem.theirs ?? {});
  enqueue(line, held);
}

export function keepTheirs(line) {
  const { id, problem } = line.edit;
  discard(line);
  if (problem.theirs?.id) standFor(line, problem.theirs.id);
  takeInLine(line.board, problem.theirs?.id ?? id);
}
