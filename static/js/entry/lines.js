// The lines as the scorer knows them, with unsaved work laid over them.
//
// An edit is the unsaved work on one line, and stays in localStorage until the server has it:
//   typing   cells changed but not yet entered; a cell left alone is never read again
//   queue    entries waiting to be sent, each with canonical text
//   held     the entry that the server would not take
//   problem  why the line is not saved

import { isSame, knownLines, latestLines, setup } from "./boards.js";
import { isHalfTyped, storagePrefix, storedEdits } from "./unsaved.js";

export const edits = new Map();
export const device = { keepsEdits: true };

const PREFIX = storagePrefix(setup.address);
const keysById = new Map(); // a new line keeps its key, and so its place and focus, once saved
const begunAt = new Map(); // of each new line, by key: its id may be older, if someone else saved it first
let lastStamp = 0;

const stamp = () => (lastStamp = Math.max(Date.now(), lastStamp + 1));
export const newKey = () => `${stamp()}-${Math.random().toString(36).slice(2)}`;
export const isFilled = (line) => Boolean(line.text || line.ruling);
export const hasResult = (line) => isFilled(line) && !line.edit?.problem;
export const isBegunHere = (line) => begunAt.has(line.key);
export const standFor = (line, id) => keysById.set(id, line.key);
export const cell = (line, name) => line.edit?.typing[name] ?? line[name];
export const isTyped = (line) => Object.keys(line.edit?.typing ?? {}).length > 0;

/** A browser may refuse storage, and entry must still work. */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    device.keepsEdits = false;
  }
}

export function loadEdits() {
  withStorage((storage) => {
    for (const edit of storedEdits(storage, setup.address)) {
      if (isHalfTyped(edit)) edit.problem ??= { message: "Typed but not entered. Press Enter to save it." };
      if (edit.typing.text === "") delete edit.typing.text;
      edit.key = edit.name;
      edits.set(edit.key, edit);
      if (edit.id) keysById.set(edit.id, edit.key);
      else begunAt.set(edit.key, stamp());
      lastStamp = Math.max(lastStamp, edit.queue.at(-1)?.at ?? 0);
    }
  });
}

/** A tab opened meanwhile holds the same edits, and may finish them first. */
export function followOtherTab({ key: name, newValue }) {
  const edit = [...edits.values()].find((edit) => PREFIX + edit.name === name);
  // This tab sends its queue regardless: a repeat does no harm, and the answer makes the line known.
  if (!edit || edit.queue.length) return;
  if (newValue) Object.assign(edit, JSON.parse(newValue), { key: edit.key });
  else edits.delete(edit.key);
}

export function keep(edit) {
  if (edit.id) keysById.set(edit.id, edit.key);
  if (Object.keys(edit.typing).length || edit.queue.length || edit.problem) {
    edits.set(edit.key, edit);
    withStorage((storage) => storage.setItem(PREFIX + edit.name, JSON.stringify(edit)));
  } else {
    edits.delete(edit.key);
    withStorage((storage) => storage.removeItem(PREFIX + edit.name));
  }
}

export function change(line, values) {
  const edit = edits.get(line.key) ?? {
    key: line.key, name: newKey(), section: setup.section, board: line.board,
    id: line.saved?.id ?? null, version: line.saved?.version ?? 0,
    typing: {}, queue: [], held: null, problem: null,
  };
  if (line.isBlank) begunAt.set(line.key, stamp());
  keep(Object.assign(edit, values));
}

export function type(line, cells) {
  const typing = { ...line.edit?.typing, ...cells };
  const wasBlank = !line.saved && !line.ns && !line.ew;
  const blankAgain = wasBlank && !Object.values(typing).some(Boolean);
  const problem = line.edit?.held ? line.edit.problem : null;
  change(line, { typing: blankAgain ? {} : typing, problem });
}

export const discard = (line) => change(line, { typing: {}, held: null, problem: null });

export function enqueue(line, entry) {
  const queue = [...(edits.get(line.key)?.queue ?? []), { ...entry, at: stamp() }];
  change(line, { typing: {}, held: null, problem: null, queue });
}

export const blankLine = (board, key) => ({ board, key, ns: "", ew: "", text: "", isBlank: true });

function overlay(board, known, latest, edit) {
  const saved = known ?? latest;
  const key = edit?.key ?? keysById.get(saved.id) ?? `row-${saved.id}`;
  const entry = edit?.queue.at(-1) ?? edit?.held;
  return {
    ns: "", ew: "", text: "", ...saved, ...entry, board, key, saved, latest, edit,
    isGone: edit?.queue.at(-1)?.remove,
    isArrival: !known && Boolean(latest) && !(edit && begunAt.has(key)), // someone else added it
    isChanged: Boolean(known) && !edit && !isSame(known, latest), // or changed or removed it
  };
}

export function linesOf(number, inOrderPlayed = false) {
  const own = new Set([...edits.values()].filter((edit) => edit.section === setup.section && edit.board === number));
  const [known, latest] = [knownLines(number), latestLines(number)];
  // A new line that clashes with someone else's is shown in its place.
  const contested = [...own].filter((edit) => !edit.id).map((edit) => edit.problem?.theirs?.id);
  const lines = [...new Set([...known.keys(), ...latest.keys()])].flatMap((id) => {
    const edit = [...own].find((edit) => edit.id === id);
    own.delete(edit);
    return !edit && contested.includes(id) ? [] : overlay(number, known.get(id), latest.get(id), edit);
  });
  lines.push(...[...own].map((edit) => overlay(number, undefined, undefined, edit)));
  const LAST = Number.MAX_SAFE_INTEGER;
  const rank = (line) => (inOrderPlayed ? line.round : parseInt(cell(line, "ns"))) || LAST;
  const age = (line) => begunAt.get(line.key) ?? line.id ?? LAST;
  return lines.filter((line) => !line.isGone).sort((a, b) => rank(a) - rank(b) || age(a) - age(b));
}

/** The lines that keys act on. */
export const ownLines = (number, inOrderPlayed) => linesOf(number, inOrderPlayed).filter((line) => !line.isArrival);

export const asItStands = (line) => (line.isChanged ? { ...line, ...line.latest } : line);

export const linesAsTheyStand = (number, inOrderPlayed) =>
  linesOf(number, inOrderPlayed).filter((line) => line.latest || line.edit).map(asItStands);
