// The open board: its rows, and moving between them.

import { boards, setup } from "./boards.js";
import { asItStands, blankLine, cell, isFilled, isTyped, linesAsTheyStand, linesOf, newKey } from "./lines.js";
import { askedRow, closeQuestion } from "./question.js";
import { newRow, paintRow, part, setText } from "./row.js";
import { paintSide } from "./side.js";

export const list = document.getElementById("lines");
export const switches = {
  lastZero: document.getElementById("last-zero"),
  orderPlayed: document.getElementById("order-played"),
};
export const byTable = document.getElementById("by-table"); // only where there are matches
export const sheet = { board: null, justEntered: null, ranOut: false, gainingFocus: null, lastField: null };

export const shownLines = () => linesOf(sheet.board.number, switches.orderPlayed.checked);
export const rowOf = (key) => [...list.children].find((row) => row.dataset.key === key);
const hasFocus = (node) => node.contains(sheet.gainingFocus ?? document.activeElement);

export function lineOf(row, lines = shownLines()) {
  const { key } = row.dataset;
  return lines.find((line) => line.key === key) ?? blankLine(sheet.board.number, key);
}

/** Lines that someone else has added stand below these, out of the way of the keys. */
const ownRows = (lines = shownLines()) => [...list.children].filter((row) => !lineOf(row, lines).isArrival);

export function rowBeside(row, step, lines = shownLines()) {
  const rows = ownRows(lines);
  return rows[rows.indexOf(row) + step];
}

export function contextOf(row, lines = shownLines()) {
  const rowAbove = rowBeside(row, -1, lines);
  // On a table's card, the line above is another board's, so there is no ditto.
  const above = !byTable?.checked && rowAbove && lineOf(rowAbove, lines);
  return {
    board: sheet.board.number,
    vulnerability: sheet.board.vulnerability,
    // Someone else's result is repeated only from a line that this scorer passed over.
    above: above && above.edit?.typing.text === undefined ? above.text || asItStands(above).text : "",
    lastZero: switches.lastZero.checked,
    trickNotation: setup.trickNotation,
  };
}

/** Rows stay where they are until the board is opened again: nothing moves under the fingers. */
function placeRows(lines) {
  const isBlank = (row) => row && lineOf(row, lines).isBlank;
  const last = ownRows(lines).findLast((row) => !(isBlank(row) && row.matches(".arrival")));
  for (const row of [...list.children]) {
    const isSpare = !setup.hasMovement && row === last;
    if (isBlank(row) && !hasFocus(row) && !isSpare && row !== askedRow()) row.remove();
  }
  const spare = isBlank(last) && last.isConnected ? last : null;
  const firstArrival = () => [...list.children].find((row) => lineOf(row, lines).isArrival) ?? null;
  for (const { key, isArrival } of lines) {
    if (!rowOf(key)) list.insertBefore(newRow(key), isArrival ? null : (spare ?? firstArrival()));
  }
  if (!spare && (!setup.hasMovement || !ownRows(lines).length)) list.insertBefore(newRow(newKey()), firstArrival());
}

export function paint() {
  sheet.board = boards.get(sheet.board.number) ?? sheet.board;
  const lines = shownLines();
  placeRows(lines);
  [...list.children].forEach((row, index) => paintRow(row, asItStands(lineOf(row, lines)), index + 1, contextOf(row, lines)));

  setText(document.getElementById("board-title"), `Board ${sheet.board.number}`);
  setText(document.getElementById("conditions"), sheet.board.conditions);
  document.getElementById("board-mark").dataset.vulnerable = sheet.board.vulnerability;
  for (const button of document.getElementById("turn").children) button.disabled = !boardBeside(Number(button.value));
  document.getElementById("others").hidden = !hasNews(lines);
  const isTyping = lines.some((line) => isTyped(line) && !line.edit.isCopy && hasFocus(rowOf(line.key)));
  paintSide({ ...sheet, isTyping }, (number) => linesAsTheyStand(number, switches.orderPlayed.checked));
}

export function boardBeside(step) {
  const numbers = [...boards.keys()].sort((a, b) => (a - b) * step);
  return numbers.find((number) => Math.sign(number - sheet.board.number) === step);
}

export const hasNews = (lines = shownLines()) => lines.some((line) => line.isArrival || line.isChanged);

export const firstEmptyCell = (row) => ["ns", "ew"].find((name) => !cell(lineOf(row), name)) ?? "text";

export function focusRow(row, name = firstEmptyCell(row)) {
  const input = part(row, name);
  input.focus();
  input.select();
}

/** Returns the row. */
export function focusFirstGap(isDone = isFilled) {
  const rows = ownRows();
  const gap = rows.find((row) => !isDone(lineOf(row))) ?? rows[0];
  focusRow(gap);
  return gap;
}

export function layOut() {
  closeQuestion();
  // Leaving a line saves it, which must happen while it is still on its own board.
  if (hasFocus(list)) document.activeElement.blur();
  list.replaceChildren();
}
