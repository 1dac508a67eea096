// What each key does.

import { setup } from "./boards.js";
import { copyPairs, enterLine, escape } from "./entering.js";
import { cell, type } from "./lines.js";
import { askedRow, closeQuestion, questionKey } from "./question.js";
import { CELLS, part } from "./row.js";
import { focusFirstGap, focusRow, hasNews, lineOf, list, paint, rowBeside, sheet } from "./sheet.js";
import { addStray, hasStrays } from "./strays.js";
import { openBoard, turnBoard } from "./turning.js";

export const keysDialog = document.getElementById("keys");
let lineJustEnded = false; // by a minus or a ditto mark, so an Enter now is only habit

export function forgetHabit() {
  lineJustEnded = false;
}

export function backToField() {
  if (sheet.lastField?.isConnected) sheet.lastField.focus();
  else focusFirstGap();
}

const isText = (key) => key.length === 1 && !" ?".includes(key);
// With nothing to press, it is a ditto or the end of a line. After the last board it is only habit.
const isIdleEnter = ({ key, target }) => key === "Enter" && !sheet.ranOut && !target.matches("a, button, summary");

export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.key === "Shift") return;
  if (keysDialog.open && !isText(event.key)) return;
  keysDialog.close();
  const isHabit = event.key === "Enter" && (lineJustEnded || event.repeat);
  forgetHabit();
  if (isHabit) return event.preventDefault();
  if (askedRow()) return questionKey(event);
  if (!focusedCell() && (isText(event.key) || isIdleEnter(event) || hasStrays())) catchKey(event);
  if (event.defaultPrevented) return;
  const action = pageAction(event) ?? (focusedCell() && cellAction(event, focusedCell()));
  if (!action) return;
  event.preventDefault();
  action();
}

const focusedCell = () => (document.activeElement.matches("#lines input") ? document.activeElement : null);

/** A key pressed outside the cells goes to the last one used, or is shown if no board is left. */
function catchKey(event) {
  if (!sheet.ranOut) return backToField();
  if (event.key === "Escape") closeQuestion();
  else if (isText(event.key) || ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    addStray(event.key, document.getElementById("finished"), "No line is open. Typed since, and not entered:");
  }
  paint();
}

function pageAction({ key, target }) {
  if (key === "?" && target.closest(".entry")) return () => keysDialog.showModal();
  return { PageUp: () => turnBoard(-1), PageDown: () => turnBoard(1) }[key];
}

function cellAction({ key, shiftKey }, input) {
  const row = input.closest(".line");
  const line = lineOf(row);
  const name = input.className;
  const whole = input.selectionStart === 0 && input.selectionEnd === input.value.length;
  const toRow = (other) => () => other && focusRow(other, lineOf(other).isBlank ? "ns" : name);
  const toCell = (step) => {
    const other = CELLS[CELLS.indexOf(name) + step];
    return other && !shiftKey && (() => focusRow(row, other));
  };
  switch (key) {
    case "Enter":
      if (name !== "text" && input.value.trim()) return toCell(1) || (() => {});
      // An empty pair cell waits for its number, unless the whole line is empty.
      return () => (name === "text" || !CELLS.some((each) => cell(line, each).trim())) && enterLine(row);
    case " ":
      return name !== "text" && input.value.trim() && toCell(1);
    case '"':
      return name === "text" && cell(line, name) && line.edit?.typing.text === undefined && (() => endLine(row));
    case "c":
    case "C":
      return !setup.hasMovement && (name !== "text" || !cell(line, name)) && copyPairs;
    case "u":
    case "U":
      return !line.edit?.typing[name] && hasNews() && (() => openBoard(line.board));
    case "Escape":
      return () => escape(row);
    case "ArrowUp":
      return toRow(rowBeside(row, -1));
    case "ArrowDown":
      return toRow(rowBeside(row, 1));
    case "ArrowLeft":
      return input.selectionStart === 0 && toCell(-1);
    case "ArrowRight":
      return (input.selectionStart === input.value.length || (whole && name !== "text")) && toCell(1);
  }
}

function endLine(row) {
  enterLine(row);
  lineJustEnded = true;
}

/** The minus is caught here, not as a key: phone keyboards do not say which key was pressed. */
export function onInput({ target: input, inputType }) {
  const row = input.closest(".line");
  type(lineOf(row), { [input.className]: input.value });
  paint();
  const ends = /^\s*(\d+ ?[-−–]|["“”])$/.test(input.value) && !inputType?.startsWith("delete");
  if (ends && input === part(row, "text")) endLine(row);
}
