// What each key does.

import { copyPairs, enterLine, putBack } from "./entering.js";
import { cell, setup, type } from "./lines.js";
import { askedRow, questionKey } from "./question.js";
import { CELLS, part } from "./row.js";
import { focusRow, lineOf, list, paint, turnBoard } from "./sheet.js";

export const keysDialog = document.getElementById("keys");
let lineJustEnded = false; // by a minus or a ditto mark, so an Enter now is only habit

export function forgetHabit() {
  lineJustEnded = false;
}

export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || keysDialog.open) return;
  if (event.key === "Shift") return;
  const isHabit = event.key === "Enter" && (lineJustEnded || event.repeat);
  forgetHabit();
  if (isHabit) return event.preventDefault();
  if (askedRow()) return questionKey(event);
  const inCell = list.contains(event.target) && event.target.matches("input");
  const action = pageAction(event) ?? (inCell && cellAction(event));
  if (!action) return;
  event.preventDefault();
  action();
}

function pageAction({ key, target }) {
  if (key === "?" && target.closest(".entry")) return () => keysDialog.showModal();
  return { PageUp: () => turnBoard(-1), PageDown: () => turnBoard(1) }[key];
}

function cellAction({ key, target: input, shiftKey }) {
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
      return name === "text" && input.value && line.edit?.typing.text === undefined && (() => endLine(row));
    case "c":
    case "C":
      return !setup.hasMovement && (name !== "text" || !input.value) && copyPairs;
    case "Escape":
      return () => putBack(row);
    case "ArrowUp":
      return toRow(row.previousElementSibling);
    case "ArrowDown":
      return toRow(row.nextElementSibling);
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
