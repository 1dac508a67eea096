// Beside the traveller: whether all is saved, the strip of boards, and the board just entered.

import { boards, setup } from "./boards.js";
import { device, edits } from "./lines.js";
import { read } from "./notation.js";
import { progress } from "./progress.js";
import { askedRow } from "./question.js";
import { element, problemWords, readingWords, setText } from "./row.js";
import { link } from "./sender.js";
import { hasStrays } from "./strays.js";
import { isUnsaved } from "./unsaved.js";

const byId = (id) => document.getElementById(id);
const linesWords = (count) => `${count} line${count === 1 ? "" : "s"}`;
const FAULTS = {
  offline: "No connection.",
  busy: "The server is busy.",
  login: "Your login has expired.",
  removed: "This login has been removed from the club. Log in as someone else to save.",
  full: "The server’s disk is full: make room on it.",
  server: "The server is not answering properly.",
};

export const boardAddress = (number, section = setup.section) =>
  `${setup.address}${number}/${setup.manySections ? `?${new URLSearchParams({ section })}` : ""}`;

export function paintSide(sheet, linesOf) {
  const troubled = [...edits.values()].filter((edit) => edit.problem);
  const states = progress();
  paintSaving(troubled.length, sheet.isTyping);
  paintTroubles(troubled.filter((edit) => edit.board !== sheet.board.number || edit.section !== setup.section));
  paintStrip(states, sheet.board.number, troubled);
  paintFinished(states, sheet.ranOut);
  const number = sheet.justEntered;
  byId("just-entered").hidden = !boards.has(number) || number === sheet.board.number;
  if (!byId("just-entered").hidden) paintJustEntered(boards.get(number), linesOf(number));
}

/** The most pressing thing that is true. "All saved" is what is left when nothing else is. */
function savingState(troubled, isTyping) {
  const waiting = [...edits.values()].filter((edit) => edit.queue.length).length;
  const kept = device.keepsEdits ? "kept on this device" : "waiting, so keep this page open";
  if (link.fault && (waiting || link.fault !== "busy")) {
    const advice = askedRow() ? "A line is waiting for your answer." : "You can go on typing.";
    const cause = link.cause ? `${link.cause} on the server.` : FAULTS[link.fault];
    return [link.fault, `${cause} ${waiting ? `${linesWords(waiting)} ${kept}. ` : ""}${advice}`];
  }
  if (troubled) return [waiting ? "waiting" : "troubled", `! ${linesWords(troubled)} not saved`];
  if (askedRow()) return ["troubled", "! Waiting for your answer"];
  if (hasStrays()) return ["troubled", "! Some typing is not entered"];
  if (waiting) return ["waiting", "… Saving"];
  if (isTyping || [...edits.values()].some(isUnsaved)) return ["typing", "… Typing"];
  return ["saved", "✓ All saved"];
}

function paintSaving(troubled, isTyping) {
  const [state, words] = savingState(troubled, isTyping);
  byId("saving").dataset.state = state;
  setText(byId("saving"), words);
  byId("log-in").hidden = !["login", "removed"].includes(link.fault);
  byId("log-in").firstElementChild.search = new URLSearchParams({ next: location.pathname + location.search });
}

function paintTroubles(troubled) {
  const items = troubled.map((edit) => {
    const where = `${setup.manySections ? `Section ${edit.section}, board` : "Board"} ${edit.board}`;
    const isGone = edit.section === setup.section && !boards.has(edit.board);
    const typed = { ...edit.held, ...edit.typing }.text;
    const words = `${typed && !problemWords(edit).includes(typed.toUpperCase()) ? `, “${typed}”` : ""}: ${problemWords(edit)} `;
    return isGone
      ? element("p", {}, where, words, element("button", { className: "link", value: edit.key }, "Discard"))
      : element("p", {}, element("a", { href: boardAddress(edit.board, edit.section) }, where), words);
  });
  const box = byId("troubles");
  if (box.textContent !== items.map((item) => item.textContent).join("")) box.replaceChildren(...items);
  box.hidden = !items.length;
}

function paintStrip(states, open, troubled) {
  const strip = byId("strip");
  if ([...strip.children].map((tab) => tab.textContent).join() !== states.map((board) => board.number).join()) {
    strip.replaceChildren(...states.map(({ number }) => element("a", { href: boardAddress(number) }, `${number}`)));
  }
  states.forEach(({ number, state }, index) => {
    const tab = strip.children[index];
    const isTroubled = troubled.some((edit) => edit.board === number && edit.section === setup.section);
    tab.dataset.state = state;
    tab.classList.toggle("troubled", isTroubled);
    tab.setAttribute("aria-label", `Board ${number}, ${state}${isTroubled ? ", with a line not saved" : ""}`);
    tab.setAttribute("aria-current", number === open ? "page" : "false");
  });
}

function paintFinished(states, ranOut) {
  const left = states.filter((board) => board.isUnfinished).map((board) => board.number);
  byId("finished").hidden = left.length > 0 && !ranOut;
  const whole = `Every board${setup.manySections ? ` of section ${setup.section}` : ""} is entered.`;
  const short = `That was the last board. Still short of results: board ${left.join(", ")}.`;
  setText(byId("finished").firstElementChild, left.length ? short : whole);
}

function paintJustEntered({ number, vulnerability }, lines) {
  const table = byId("just-entered");
  setText(table.caption, `Just entered: board ${number}`);
  const rows = lines.map((line) => {
    const reading = line.text ? read(line.text, { board: number, vulnerability }) : {};
    const score = reading.score ? [`${reading.score}`.replace("-", "−")] : readingWords(reading);
    const unsaved = line.edit?.problem ? ["not saved", ""] : line.edit?.queue.length && ["…", "…"];
    const [ns = "", ew = ""] = unsaved || line.points || [];
    return element(
      "tr", {},
      element("td", {}, line.ns), element("td", {}, line.ew), element("td", {}, ...score),
      element("td", { className: "ns-points" }, ns), element("td", { className: "ew-points" }, ew),
    );
  });
  table.tBodies[0].replaceChildren(...rows);
}
