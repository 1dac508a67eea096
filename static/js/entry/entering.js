// Turns what is typed on a line into an entry for the queue, a question, or a message.

import { boards, setup } from "./boards.js";
import { keepMine, keepTheirs } from "./clash.js";
import { blankLine, cell, change, discard, enqueue, isBegunHere, isTyped, linesAsTheyStand, newKey, ownLines } from "./lines.js";
import { read } from "./notation.js";
import { counts, hasSamePairs, hasScoresForPairs, pairFault, sharesAPair } from "./pairs.js";
import { ask } from "./question.js";
import { CELLS, problemWords, showNote } from "./row.js";
import { sendQueue } from "./sender.js";
import { contextOf, firstEmptyCell, focusFirstGap, focusRow, lineOf, paint, rowBeside, sheet } from "./sheet.js";
import { sound } from "./sound.js";
import { endBoard, moveOn } from "./turning.js";

function send(line, entry) {
  enqueue(line, entry);
  paint();
  sendQueue();
}

function refuse(line, message, typing = line.edit?.typing ?? {}) {
  change(line, { typing, problem: { message } });
  paint();
}

/** Returns the fault in the line's pairs, if there is one. */
function submit(line, { text, ditto = false }) {
  const others = ownLines(line.board).filter((other) => other.key !== line.key && other.text);
  // "Not played" does not count, but the server takes a new line with the same pairs for the same line.
  const clashes = (other) => (counts({ text }) && counts(other)) || (text && !line.saved && hasSamePairs(line, other));
  const fault = pairFault(line, others.filter(clashes));
  if (fault) {
    // A ditto leaves nothing in the field, so mark it there.
    refuse(line, fault.message, ditto && !cell(line, "text") ? { ...line.edit?.typing, text: '"' } : undefined);
    return fault;
  }
  send(line, { ns: cell(line, "ns").trim(), ew: cell(line, "ew").trim(), text, ditto });
}

/** A new line that repeats both pairs of another may be meant to correct it. */
function askAboutPairs(row, { column, message, twin }, { text, ditto = false } = {}) {
  const line = lineOf(row);
  const repeats = twin && !line.saved && !line.edit.queue.length && hasSamePairs(line, twin);
  const choices = repeats ? [{ key: "R", label: `Replace it with ${text}` }, { key: "K", label: `Keep ${twin.text}` }] : [];
  const onAnswer = (choice) => {
    if (!choice) return;
    discard(line);
    // The twin may have been saved while the question stood, which gives it an id and a version.
    const twinNow = ownLines(line.board).find(({ key }) => key === twin.key) ?? twin;
    if (choice.key === "R") send(twinNow, { ns: twin.ns, ew: twin.ew, text, ditto });
    moveOn(row);
  };
  ask(row, message, { choices, onAnswer, cell: column });
}

function saveAndMoveOn(row, reading) {
  const fault = submit(lineOf(row), reading);
  if (fault) askAboutPairs(row, fault, reading);
  else moveOn(row);
}

function finish(row, reading) {
  const line = lineOf(row);
  if (reading.refusal) {
    refuse(line, reading.refusal);
    ask(row, reading.refusal);
  } else if (reading.question) {
    const onAnswer = (choice) => choice && finish(row, read(choice.text, { ...contextOf(row), lastZero: false }));
    ask(row, reading.question, { choices: reading.choices, onAnswer });
  } else if (hasScoresForPairs(line, sheet.board.vulnerability)) {
    ask(row, `${cell(line, "ns")} and ${cell(line, "ew")} look like scores. Are they the ${setup.entrant}s’ numbers?`, {
      choices: [{ key: "Y", label: `Yes, they are ${setup.entrant}s` }],
      cell: "ns",
      onAnswer: (choice) => choice && saveAndMoveOn(row, reading),
    });
  } else {
    saveAndMoveOn(row, reading);
  }
}

/** The line stays in focus, ready for what belongs there. */
function saveEmpty(row) {
  const fault = submit(lineOf(row), { text: "" });
  if (fault) askAboutPairs(row, fault);
  return !fault;
}

export function enterLine(row) {
  const line = lineOf(row);
  const typed = line.edit?.typing.text?.trim();
  if (line.isBlank) return endBoard();
  if (!CELLS.some((name) => cell(line, name).trim())) return remove(row);
  if (line.edit?.problem?.isConflict && !isTyped(line)) return askWhose(row, line);
  if (typed) return finish(row, read(typed, contextOf(row)));
  if (line.text && typed === "") return saveEmpty(row);
  if (line.text || line.ruling) return isTyped(line) || line.edit?.held ? finish(row, line) : moveOn(row);

  const ditto = read("", contextOf(row));
  if (!ditto.refusal) return finish(row, ditto);
  const correctsPairs = line.saved && (line.edit?.held || ["ns", "ew"].some((name) => cell(line, name) !== line[name]));
  if (correctsPairs && !saveEmpty(row)) return;
  const typedPairs = !line.saved && !line.edit.isCopy;
  if (typedPairs || (rowBeside(row, -1) && !correctsPairs)) return ask(row, ditto.refusal);
  // No traveller starts with a ditto. This Enter is one too many, and the next score belongs here.
  showNote(row, line.isChanged ? "Someone else has entered this line. Press U to take their work in." : ditto.refusal, []);
  sound();
}

/** Saves a line that the scorer leaves without Enter, or marks it as not saved. */
export function leaveLine(row) {
  let line = lineOf(row);
  const hadProblem = line.edit?.problem;
  if (line.edit?.typing.text?.trim() === "") {
    // Only Enter clears a result.
    const { text, ...typing } = line.edit.typing;
    change(line, { typing });
    line = lineOf(row);
  }
  const typed = line.edit?.typing.text;
  const reading = typed ? read(typed, contextOf(row)) : line;
  if (reading.refusal) refuse(line, reading.refusal);
  else if (reading.question) refuse(line, `${reading.question} Press Enter on the line to answer.`);
  else if (isTyped(line) && (line.saved || reading.text)) submit(line, reading);
  else paint();
  if (!hadProblem && lineOf(row).edit?.problem) sound();
}

export function insist(row) {
  keepMine(lineOf(row));
  paint();
  sendQueue();
}

export function putBack(row) {
  const line = lineOf(row);
  if (line.edit?.problem?.isConflict) keepTheirs(line);
  else discard(line);
  paint();
  if (row.isConnected) focusRow(row);
}

/** Drops what is being typed. A line that the server turned down goes only by a second Esc. */
export function escape(row) {
  const line = lineOf(row);
  const dropsOnlyTyping = line.edit?.held && isTyped(line);
  const keepsCopy = line.edit?.isCopy && "text" in line.edit.typing;
  if (!dropsOnlyTyping && !keepsCopy) return putBack(row);
  const { text, ...pairs } = line.edit.typing;
  change(line, dropsOnlyTyping ? { typing: {} } : { typing: pairs, problem: null });
  paint();
  focusRow(row);
}

function askWhose(row, line) {
  const choices = [{ key: "M", label: "Keep mine" }, { key: "T", label: "Keep theirs" }];
  ask(row, problemWords(line.edit), { choices, onAnswer: (choice) => choice && (choice.key === "M" ? insist : putBack)(row) });
}

function remove(row) {
  const line = lineOf(row);
  if (line.saved || line.edit?.queue.length) send(line, { ns: line.ns, ew: line.ew, text: line.text, remove: true });
  else discard(line);
  const neighbour = rowBeside(row, 1) ?? rowBeside(row, -1);
  if (neighbour) focusRow(neighbour);
  paint();
}

export function askToRemove(row) {
  const line = lineOf(row);
  if (!line.saved) return remove(row);
  const words = `Remove ${line.ns} v ${line.ew} from board ${line.board}?`;
  ask(row, words, { choices: [{ key: "Y", label: "Yes, remove the line" }], onAnswer: (choice) => choice && remove(row) });
}

/** In the order they were typed, which is the order on the paper. */
function pairsToCopy(number) {
  const own = ownLines(number, true);
  if (own.some(isBegunHere)) return { number, lines: own };
  const lines = linesAsTheyStand(number, true);
  return { number, lines, isUnseen: lines.length !== own.length || lines.some((line, place) => !hasSamePairs(line, own[place])) };
}

export function copyPairs() {
  const { number } = sheet.board;
  const earlier = [...boards.keys()].filter((other) => other < number).reverse();
  const source = [...earlier, sheet.justEntered].map(pairsToCopy).find(({ lines }) => lines.length);
  const seated = ownLines(number);
  for (const line of source?.lines ?? []) {
    if (seated.some((other) => sharesAPair(line, other))) continue;
    change(blankLine(number, newKey()), { typing: { ns: cell(line, "ns"), ew: cell(line, "ew") }, isCopy: true });
    paint();
  }
  const row = focusFirstGap();
  // The scores that follow would otherwise go into the pairs' cells, or to the wrong pairs.
  const hold = (words, escape) => ask(row, words, { cell: firstEmptyCell(row), escape });
  if (!source) hold(`No earlier board has ${setup.entrant}s to copy.`, "Type them");
  else if (source.isUnseen) hold(`Someone else typed these ${setup.entrant}s, on board ${source.number}. Check them against the paper.`, "Go on");
}
