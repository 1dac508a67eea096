// What the server holds, with the scorer's unsaved work laid over it.
//
// An edit is the unsaved work on one line, and stays in localStorage until the server has it:
//   typing   cells changed but not yet entered; a cell left alone is never read again
//   queue    entries waiting to be sent, each with canonical text
//   held     the entry that the server would not take
//   problem  why the line is not saved

export const setup = JSON.parse(document.getElementById("entry-setup").textContent);
export const boards = new Map(setup.boards.map((board) => [board.number, board]));
export const edits = new Map();
// Each row's version when its board was opened. Refreshing leaves these alone: a scorer with eyes
// on the paper would otherwise type over a colleague's line and never know.
export const versionsSeen = new Map();
export const device = { keepsEdits: true };

const PREFIX = `clubscore:${setup.address}:`;
const keysById = new Map(); // a new line keeps its key, and so its place and focus, once saved
let lastStamp = 0;

const stamp = () => (lastStamp = Math.max(Date.now(), lastStamp + 1));
export const newKey = () => `${stamp()}-${Math.random().toString(36).slice(2)}`;
export const hasResult = (line) => Boolean(line.text || line.ruling) && !line.edit?.problem;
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
    for (const name of Object.keys(storage).filter((name) => name.startsWith(PREFIX)).sort()) {
      const edit = JSON.parse(storage.getItem(name));
      if (edit.typing.text || (edit.id && Object.keys(edit.typing).length)) {
        edit.problem ??= { message: "Typed but not entered. Press Enter to save it." };
      }
      edit.key = edit.name;
      edits.set(edit.key, edit);
      if (edit.id) keysById.set(edit.id, edit.key);
      lastStamp = Math.max(lastStamp, edit.queue.at(-1)?.at ?? 0);
    }
  });
}

/** A tab opened meanwhile holds the same edits, and may finish them first. */
export function followOtherTab({ key: name, newValue }) {
  const edit = [...edits.values()].find((edit) => PREFIX + edit.name === name);
  if (edit && newValue) Object.assign(edit, JSON.parse(newValue), { key: edit.key });
  else if (edit) edits.delete(edit.key);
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
    id: line.saved?.id ?? null, version: versionsSeen.get(line.saved?.id) ?? line.saved?.version ?? 0,
    typing: {}, queue: [], held: null, problem: null,
  };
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
  const queue = [...(line.edit?.queue ?? []), { ...entry, at: stamp() }];
  change(line, { typing: {}, held: null, problem: null, queue });
}

export const blankLine = (board, key) => ({ board, key, ns: "", ew: "", text: "", isBlank: true });

function overlay(board, saved, edit) {
  const key = edit?.key ?? keysById.get(saved.id) ?? `row-${saved.id}`;
  const entry = edit?.queue.at(-1) ?? edit?.held;
  const isGone = edit?.queue.at(-1)?.remove;
  return { ns: "", ew: "", text: "", ...saved, ...entry, board, key, saved, edit, isGone };
}

export function linesOf(number, inOrderPlayed = false) {
  const own = new Set([...edits.values()].filter((edit) => edit.section === setup.section && edit.board === number));
  const lines = (boards.get(number)?.lines ?? []).map((saved) => {
    const edit = [...own].find((edit) => edit.id === saved.id);
    own.delete(edit);
    return overlay(number, saved, edit);
  });
  lines.push(...[...own].map((edit) => overlay(number, undefined, edit)));
  const LAST = Number.MAX_SAFE_INTEGER;
  const rank = (line) => (inOrderPlayed ? line.round : parseInt(cell(line, "ns"))) || LAST;
  return lines.filter((line) => !line.isGone).sort((a, b) => rank(a) - rank(b) || (a.id ?? LAST) - (b.id ?? LAST));
}

/** Each board as "empty", "partial" or "done", as in scoring/queries/entry.py. */
export function progress() {
  const counts = [...boards.keys()].map((number) => {
    const lines = linesOf(number);
    return { number, lines: lines.length, filled: lines.filter(hasResult).length };
  });
  const tally = new Map();
  for (const { filled } of counts) if (filled) tally.set(filled, (tally.get(filled) ?? 0) + 1);
  const [commonest = 0] = [...tally.keys()].sort((a, b) => tally.get(b) - tally.get(a) || b - a);
  const usual = setup.hasMovement ? 0 : commonest;
  return counts.map(({ number, lines, filled }) => {
    const state = !filled ? "empty" : filled < Math.max(usual, lines) ? "partial" : "done";
    return { number, state, isUnfinished: state !== "done" && (lines > 0 || !setup.hasMovement) };
  });
}
