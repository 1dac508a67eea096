// Draws one line of the traveller.

import { setup } from "./boards.js";
import { cell, isTyped } from "./lines.js";
import { contractWords, read } from "./notation.js";

export const CELLS = ["ns", "ew", "text"];
const SEATED = setup.entrant === "player" ? "players" : setup.entrant;
const CELL_NAMES = { ns: `NS ${SEATED}`, ew: `EW ${SEATED}`, text: "Result" };
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const STATES = {
  saved: "✓ saved", waiting: "… waiting", troubled: "! not saved", theirs: "● theirs", removed: "● removed", typing: "", blank: "",
};

export const part = (row, name) => row.querySelector(`.${name}`);
export const element = (tag, values, ...children) => {
  const made = Object.assign(document.createElement(tag), values);
  made.append(...children);
  return made;
};

export function setText(node, text) {
  // A live region would read the same words out again.
  if (node.textContent !== text) node.textContent = text;
}

export function newRow(key) {
  const row = document.getElementById("blank-line").content.firstElementChild.cloneNode(true);
  row.dataset.key = key;
  for (const name of CELLS) part(row, name).removeAttribute("name");
  for (const name of ["note", "echo"]) part(row, name).id = `${name}-${key}`;
  part(row, "text").setAttribute("aria-describedby", `echo-${key} note-${key}`);
  part(row, "note").setAttribute("role", "alert");
  return row;
}

const suit = (letter) =>
  letter in SUITS ? element("span", { className: `suit suit-${letter.toLowerCase()}` }, SUITS[letter]) : letter;

export function readingWords(reading) {
  const { text, contract, lead, average } = reading;
  if (average) return [text === "A" ? "Average" : `Average ${average[0]}/${average[1]}`];
  if (!contract) return { P: ["Passed out"], NP: ["Not played"] }[text] ?? [];
  const rest = contractWords(reading).slice(1 + contract.strain.length);
  const led = lead ? [", ", suit(lead[0]), lead[1].replace("T", "10")] : [];
  return [`${contract.level}`, suit(contract.strain), rest, ...led];
}

function stateOf(line) {
  if (line.edit?.problem) return "troubled";
  if (isTyped(line)) return "typing";
  if (line.edit?.queue.length) return "waiting";
  if (line.isArrival || line.isChanged) return line.latest ? "theirs" : "removed";
  return line.text || line.ruling ? "saved" : "blank";
}

export function paintRow(row, line, place, context) {
  const state = stateOf(line);
  row.dataset.state = state;
  row.classList.toggle("troubled", state === "troubled");
  row.classList.toggle("arrival", Boolean(line.isArrival));
  row.setAttribute("aria-label", `Line ${place}`);
  part(row, "remove").setAttribute("aria-label", `Remove line ${place}`);
  part(row, "remove").hidden = Boolean(line.isBlank);
  for (const name of CELLS) {
    const input = part(row, name);
    const pairs = name === "text" && line.ns ? `, ${line.ns} v ${line.ew}` : "";
    input.setAttribute("aria-label", `${CELL_NAMES[name]}, line ${place}${pairs}`);
    input.tabIndex = line.isArrival ? -1 : 0;
    if (input.value === cell(line, name)) continue;
    input.value = cell(line, name);
    if (input === document.activeElement) input.select();
  }
  part(row, "text").setAttribute("aria-invalid", state === "troubled");

  const typed = line.edit?.typing.text;
  const stored = { board: context.board, vulnerability: context.vulnerability };
  const reading = typed ? read(typed, context) : cell(line, "text") ? read(line.text, stored) : {};
  const ditto = line.ditto && typed === undefined ? [element("span", { className: "ditto" }, "ditto")] : [];
  part(row, "echo").replaceChildren(...readingWords(reading), ...ditto);
  setText(part(row, "ns-score"), reading.score > 0 ? `${reading.score}` : "");
  setText(part(row, "ew-score"), reading.score < 0 ? `${-reading.score}` : "");
  const [ns = "", ew = ""] = ["saved", "theirs"].includes(state) ? line.points : [];
  setText(part(row, "ns-points"), ns);
  setText(part(row, "ew-points"), ew);
  setText(part(row, "state"), STATES[state]);
  setText(part(row, "ruling"), line.ruling ? `Director’s ruling: ${line.ruling}` : "");
  if (!row.classList.contains("asking")) paintProblem(row, line);
}

export function problemWords({ problem, held }) {
  if (!problem.isConflict) return problem.message;
  const yours = held.remove ? "removed it" : `typed ${held.ns} v ${held.ew}, ${held.text || "no result"}`;
  return `${problem.message} You ${yours}.`;
}

function paintProblem(row, { edit }) {
  if (!edit?.problem) return showNote(row, "", []);
  const buttons = edit.problem.isConflict ? [["mine", "Keep mine"], ["discard", "Keep theirs"]] : [["discard", "Discard"]];
  showNote(row, problemWords(edit), buttons);
}

/** Each button is an action's name, then its label. */
export function showNote(row, words, buttons) {
  const note = part(row, "note");
  const shown = JSON.stringify([words, buttons.map(([action]) => action)]);
  if (note.dataset.shown === shown) return;
  if (note.contains(document.activeElement)) part(row, "text").focus();
  note.dataset.shown = shown;
  note.hidden = !words;
  note.replaceChildren(
    ...(words ? [element("p", {}, words)] : []),
    ...buttons.map(([value, ...label]) => element("button", { type: "button", value }, ...label)),
  );
}
