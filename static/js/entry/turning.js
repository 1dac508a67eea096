// Moving from board to board.
//
// A board opened with the mouse is being looked at, so it is taken in as it stands. One reached
// by a key opens as the scorer knows it. Where that cannot be, a question says so.

import { boards, isRearranged, knownNumbers, takeIn } from "./boards.js";
import { discard, hasResult, isFilled, linesOf, ownLines } from "./lines.js";
import { hasSamePairs } from "./pairs.js";
import { progress } from "./progress.js";
import { ask } from "./question.js";
import { refresh } from "./sender.js";
import { byTable, firstEmptyCell, focusFirstGap, focusRow, layOut, lineOf, paint, rowBeside, rowOf, sheet } from "./sheet.js";
import { boardAddress } from "./side.js";
import { isUnsaved } from "./unsaved.js";

const ended = new Set(); // a short board that the scorer has closed is not opened again unasked

function show(number, remember = true) {
  layOut();
  if (remember && number !== sheet.board.number) history.pushState(null, "", boardAddress(number));
  Object.assign(sheet, { board: boards.get(number), ranOut: false });
  document.title = document.title.replace(/\d+/, number);
  paint();
  refresh();
}

/** Copied pairs are not wanted once someone else has entered their line. */
function dropSpentCopies(number) {
  const lines = linesOf(number);
  for (const line of lines.filter(({ saved, edit }) => !saved && !isUnsaved(edit))) {
    if (lines.some((other) => other.saved && hasSamePairs(line, other))) discard(line);
  }
}

export function openBoard(number, { remember = true } = {}) {
  if (!boards.has(number)) return;
  layOut();
  takeIn(number);
  dropSpentCopies(number);
  show(number, remember);
  focusFirstGap(hasResult);
}

/** `passed` are the boards that the scorer expected first, and that need no more typing. */
function turnTo(number, passed = [], key = null) {
  if (!boards.has(number)) return;
  const rearranged = isRearranged(number);
  layOut();
  if (rearranged) takeIn(number);
  show(number);
  const row = rowOf(key) ?? focusFirstGap();
  if (key) focusRow(row);
  if (!passed.length && !rearranged) return;

  const [first] = passed;
  const skipped = `Someone else has ${boards.has(first) ? "entered" : "removed"} board ${first}, so this is board ${number}.`;
  ask(row, passed.length ? skipped : `Someone else has changed who played board ${number}. Check its lines against the paper.`, {
    choices: boards.has(first) ? [{ key: "O", label: `Open board ${first}` }] : [],
    cell: firstEmptyCell(row),
    escape: `Go on with board ${number}`,
    onAnswer: (choice) => (choice ? turnTo(first) : passed.forEach(takeIn)),
  });
}

export function turnBoard(step) {
  const ahead = knownNumbers().filter((number) => Math.sign(number - sheet.board.number) === step);
  if (step < 0) ahead.reverse();
  const place = ahead.findIndex((number) => boards.has(number));
  if (place >= 0) turnTo(ahead[place], ahead.slice(0, place));
}

export function endBoard() {
  const { number } = sheet.board;
  if (!ownLines(number).some((line) => line.text || line.ruling)) return;
  ended.add(number);
  sheet.justEntered = number;
  const unfinished = (states) => states.filter((board) => board.isUnfinished).map((board) => board.number);
  const waiting = unfinished(progress({ asKnown: true })).filter((other) => !ended.has(other));
  const expected = [...waiting.filter((other) => other > number), ...waiting.filter((other) => other < number)];
  const stillOpen = unfinished(progress());
  const place = expected.findIndex((other) => stillOpen.includes(other));
  if (place >= 0) return turnTo(expected[place], expected.slice(0, place));
  sheet.ranOut = true;
  paint();
  document.getElementById("finished").focus();
}

/** To the same table's next board. After its last, to the next card: one of that round, if any is left. */
function followCard(line) {
  const lines = knownNumbers().flatMap((number) => ownLines(number));
  const card = lines.filter((other) => other.round === line.round && hasSamePairs(other, line));
  const gaps = lines.filter((other) => !isFilled(other));
  const next =
    card.find((other) => other.board > line.board) ??
    gaps.find((other) => other.round === line.round && !hasSamePairs(other, line)) ??
    gaps.find((other) => other.round > line.round) ??
    gaps[0];
  sheet.justEntered = line.board;
  if (next) turnTo(next.board, [], next.key);
  else endBoard();
}

export function moveOn(row) {
  if (byTable?.checked && lineOf(row).round) return followCard(lineOf(row));
  const next = rowBeside(row, 1);
  if (next) focusRow(next);
  else endBoard();
}
