// The open board: its rows, and moving between rows and boards.

import { blankLine, boards, cell, hasResult, linesOf, newKey, progress, setup, versionsSeen } from "./lines.js";
import { closeQuestion } from "./question.js";
import { newRow, paintRow, part, setText } from "./row.js";
import { refresh } from "./sender.js";
import { boardAddress, paintSide } from "./side.js";

export const list = document.getElementById("lines");
export const switches = {
  lastZero: document.getElementById("last-zero"),
  orderPlayed: document.getElementById("order-played"),
};
export const sheet = { board: null, justEntered: null, ranOut: false, gainingFocus: null };
const ended = new Set(); // a short board that the scorer has closed is not opened again unasked

export const shownLines = (number = sheet.board.number) => linesOf(number, switches.orderPlayed.checked);
export const rowOf = (key) => [...list.children].find((row) => row.dataset.key === key);
const hasFocus = (node) => node.contains(sheet.gainingFocus ?? document.activeElement);

export function lineOf(row, lines = shownLines()) {
  const { key } = row.dataset;
  return lines.find((line) => line.key === key) ?? blankLine(sheet.board.number, key);
}

export function contextOf(row, lines = shownLines()) {
  const above = row.previousElementSibling && lineOf(row.previousElementSibling, lines);
  return {
    board: sheet.board.number,
    vulnerability: sheet.board.vulnerability,
    above: above && above.edit?.typing.text === undefined ? above.text : "",
    lastZero: switches.lastZero.checked,
    trickNotation: setup.trickNotation,
  };
}

/** Rows stay where they are until the board is opened again: nothing moves under the fingers. */
export function paint() {
  sheet.board = boards.get(sheet.board.number) ?? sheet.board;
  const lines = shownLines();
  const isBlank = (row) => row && lineOf(row, lines).isBlank;
  for (const row of [...list.children]) {
    const isSpare = !setup.hasMovement && !row.nextElementSibling;
    if (isBlank(row) && !hasFocus(row) && !isSpare) row.remove();
  }
  const spare = isBlank(list.lastElementChild) ? list.lastElementChild : null;
  for (const { key } of lines) if (!rowOf(key)) list.insertBefore(newRow(key), spare);
  if (!spare && (!setup.hasMovement || !lines.length)) list.append(newRow(newKey()));
  [...list.children].forEach((row, index) => paintRow(row, lineOf(row, lines), index + 1, contextOf(row, lines)));

  setText(document.getElementById("board-title"), `Board ${sheet.board.number}`);
  setText(document.getElementById("conditions"), sheet.board.conditions);
  paintSide(sheet, shownLines);
}

/** With no cell named, the first that still needs typing. */
export function focusRow(row, name) {
  const line = lineOf(row);
  const input = part(row, name ?? ["ns", "ew"].find((name) => !cell(line, name)) ?? "text");
  input.focus();
  input.select();
}

export function focusFirstGap() {
  const rows = [...list.children];
  focusRow(rows.find((row) => !hasResult(lineOf(row))) ?? rows[0]);
}

export function layOut() {
  closeQuestion();
  // Leaving a line saves it, which must happen while it is still on its own board.
  if (hasFocus(list)) document.activeElement.blur();
  list.replaceChildren();
}

export function openBoard(number, { remember = true } = {}) {
  if (!boards.has(number)) return;
  layOut();
  if (remember && number !== sheet.board.number) history.pushState(null, "", boardAddress(number));
  Object.assign(sheet, { board: boards.get(number), ranOut: false });
  for (const { id, version } of sheet.board.lines) versionsSeen.set(id, version);
  document.title = document.title.replace(/\d+/, number);
  paint();
  focusFirstGap();
  refresh();
}

export function turnBoard(step) {
  const numbers = [...boards.keys()];
  openBoard(numbers[numbers.indexOf(sheet.board.number) + step]);
}

export function endBoard() {
  const { number } = sheet.board;
  if (!shownLines().some((line) => line.text || line.ruling)) return;
  ended.add(number);
  sheet.justEntered = number;
  const waiting = progress().filter((board) => board.isUnfinished && !ended.has(board.number));
  const next = waiting.find((board) => board.number > number) ?? waiting[0];
  if (next) return openBoard(next.number);
  sheet.ranOut = true;
  paint();
  document.getElementById("finished").focus();
}

export function moveOn(row) {
  if (row.nextElementSibling) focusRow(row.nextElementSibling);
  else endBoard();
}
