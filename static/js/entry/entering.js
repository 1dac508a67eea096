// Turns what is typed on a line into an entry for the queue, a question, or a message.

import { blankLine, boards, cell, change, discard, enqueue, isTyped, linesOf, newKey, setup, type } from "./lines.js";
import { read } from "./notation.js";
import { ask } from "./question.js";
import { CELLS, part, problemWords, showNote } from "./row.js";
import { sendQueue } from "./sender.js";
import { contextOf, endBoard, focusFirstGap, focusRow, lineOf, moveOn, paint, sheet, shownLines } from "./sheet.js";

const SIDES = { ns: "North-South", ew: "East-West" };

function send(line, entry) {
  enqueue(line, entry);
  paint();
  sendQueue();
}

function refuse(line, message, typing = line.edit?.typing ?? {}) {
  change(line, { typing, problem: { message } });
  paint();
}

/** The pair as the session names it, or nothing if the text is no pair number. */
function pairName(text, column) {
  const found = /^(\d+) ?(NS|EW)?$/.exec(text.trim().toUpperCase());
  return found && `${+found[1]}${setup.numberedApart ? (found[2] ?? column.toUpperCase()) : ""}`;
}

const pairsOf = (line) => Object.keys(SIDES).map((column) => pairName(cell(line, column), column));

/** The server checks too, but by then the scorer is lines further on. */
function pairFault(line, counts) {
  const names = pairsOf(line);
  const others = shownLines().filter((other) => other.key !== line.key && !other.edit?.problem);
  for (const [index, column] of Object.keys(SIDES).entries()) {
    const [text, name] = [cell(line, column).trim(), names[index]];
    if (!name) return [column, text ? `“${text}” is not a pair number.` : `The ${SIDES[column]} pair's number is missing.`];
    if (names[0] === names[1]) return ["ew", `Pair ${name} cannot play against itself.`];
    const twin = counts && others.find((other) => other.text && other.text !== "NP" && pairsOf(other).includes(name));
    if (twin) {
      const where = `it already has a result in ${twin.ns} v ${twin.ew}`;
      return [column, `Pair ${name} would be counted twice on board ${line.board}: ${where}.`];
    }
  }
}

/** Returns the cell at fault, if there is one. */
function submit(line, { text, ditto = false }) {
  const [column, message] = pairFault(line, text && text !== "NP") ?? [];
  if (column) {
    // A ditto leaves nothing in the field, so mark it there.
    refuse(line, message, ditto && !cell(line, "text") ? { ...line.edit?.typing, text: '"' } : undefined);
    return column;
  }
  send(line, { ns: cell(line, "ns").trim(), ew: cell(line, "ew").trim(), text, ditto });
}

function finish(row, reading) {
  const line = lineOf(row);
  if (reading.refusal) {
    refuse(line, reading.refusal);
    focusRow(row, "text");
  } else if (reading.question) {
    ask(row, reading.question, reading.choices, (choice) => {
      if (choice) finish(row, read(choice.text, { ...contextOf(row), lastZero: false }));
      else paint();
    });
  } else {
    const fault = submit(line, reading);
    if (fault) focusRow(row, fault);
    else moveOn(row);
  }
}

export function enterLine(row) {
  const line = lineOf(row);
  const typed = line.edit?.typing.text?.trim();
  if (line.isBlank) return endBoard();
  if (!CELLS.some((name) => cell(line, name).trim())) return remove(row);
  if (line.edit?.problem?.isConflict && !isTyped(line)) return askWhose(row, line);
  if (typed) return finish(row, read(typed, contextOf(row)));
  if (line.text && typed === "") {
    // The line stays in focus, ready for what belongs there.
    return submit(line, { text: "" });
  }
  if (line.text || line.ruling) return isTyped(line) || line.edit?.held ? finish(row, line) : moveOn(row);

  const ditto = read("", contextOf(row));
  if (!ditto.refusal) return finish(row, ditto);
  if (line.saved && (isTyped(line) || line.edit?.held) && submit(line, { text: "" })) return;
  // Nothing was typed, so nothing is unsaved: the message lasts only until the next key.
  showNote(row, ditto.refusal, []);
}

/** Saves a line that the scorer leaves without Enter, or marks it as not saved. */
export function leaveLine(row) {
  let line = lineOf(row);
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
}

export function keepMine(row) {
  const line = lineOf(row);
  send(line, line.edit.held);
}

export function putBack(row) {
  discard(lineOf(row));
  paint();
  if (row.isConnected) focusRow(row);
}

function askWhose(row, line) {
  const choices = [{ key: "M", label: "Keep mine" }, { key: "T", label: "Keep theirs" }];
  ask(row, problemWords(line.edit), choices, (choice) => {
    if (choice) (choice.key === "M" ? keepMine : putBack)(row);
    else paint();
  });
}

function remove(row) {
  const line = lineOf(row);
  if (line.saved || line.edit?.queue.length) send(line, { ns: line.ns, ew: line.ew, text: line.text, remove: true });
  else discard(line);
  const neighbour = row.nextElementSibling ?? row.previousElementSibling;
  if (neighbour) focusRow(neighbour);
  paint();
}

export function askToRemove(row) {
  const line = lineOf(row);
  if (!line.saved) return remove(row);
  const words = `Remove ${line.ns} v ${line.ew} from board ${line.board}?`;
  ask(row, words, [{ key: "Y", label: "Yes, remove the line" }], (choice) => (choice ? remove(row) : paint()));
}

/** In the order they were typed, which is the order on the paper. */
export function copyPairs() {
  const { number } = sheet.board;
  const earlier = [...boards.keys()].filter((other) => other < number).reverse();
  const source = [...earlier, sheet.justEntered].map((other) => linesOf(other, true)).find((lines) => lines.length);
  const seated = shownLines().flatMap(pairsOf);
  for (const line of source ?? []) {
    if (pairsOf(line).some((name) => seated.includes(name))) continue;
    type(blankLine(number, newKey()), { ns: cell(line, "ns"), ew: cell(line, "ew") });
    paint();
  }
  focusFirstGap();
}
