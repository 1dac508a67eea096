// Sends the queue in order, one request at a time, and fetches other scorers' work when idle.

import { boards, edits, keep, setup, versionsSeen } from "./lines.js";

const RETRY_MS = 3000;
const REFRESH_MS = 10000;
const PATIENCE_MS = 20000;

export const link = { fault: "", onChange() {} }; // the fault is "offline", "login", "full" or "server"
let revision = setup.revision;
let busy = false;
let wantsRefresh = false;
let timer;

class Fault extends Error {}

async function ask(path, query, body) {
  // Read each time: logging in again, in any tab, changes the token.
  const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
  const response = await fetch(`${setup.address}${path}?${new URLSearchParams(query)}`, {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.type === "opaqueredirect" || response.status === 403) throw new Fault("login");
  if (response.status === 507) throw new Fault("full");
  if (response.status === 404) return { message: "This board is no longer in the session." };
  if (!response.headers.get("Content-Type")?.includes("json")) throw new Fault("server");
  return { status: response.status, ...(await response.json()) };
}

async function send(edit) {
  const [entry] = edit.queue;
  const { id, version, section } = edit;
  const answer = await ask(`${edit.board}/save/`, { section }, { ...entry, id, version });
  edit.queue = edit.queue.filter(({ at }) => at !== entry.at);
  if (answer.board) {
    if (section === setup.section) boards.set(edit.board, answer.board);
    Object.assign(edit, { id: answer.id, version: answer.version });
    if (answer.id) versionsSeen.set(answer.id, answer.version);
  }
  const isConflict = answer.status === 409;
  // A later entry for the same line may well put a refusal right, but must not settle a conflict.
  if (isConflict || (answer.message && !edit.queue.length)) {
    const held = edit.queue.at(-1) ?? entry;
    Object.assign(edit, { held, queue: [], problem: { message: answer.message, isConflict } });
  }
  keep(edit);
}

async function fetchBoards() {
  const answer = await ask("boards.json", { section: setup.section, revision });
  revision = answer.revision;
  if (!answer.boards) return;
  boards.clear();
  for (const board of answer.boards) boards.set(board.number, board);
}

const firstInQueue = () =>
  [...edits.values()].filter((edit) => edit.queue.length).sort((a, b) => a.queue[0].at - b.queue[0].at)[0];

export async function sendQueue() {
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  while (firstInQueue() || wantsRefresh) {
    const edit = firstInQueue();
    if (!edit) wantsRefresh = false;
    try {
      await (edit ? send(edit) : fetchBoards());
      link.fault = "";
    } catch (error) {
      link.fault = error instanceof Fault ? error.message : "offline";
    }
    link.onChange();
    if (link.fault) break;
  }
  busy = false;
  timer = setTimeout(refresh, link.fault ? RETRY_MS : REFRESH_MS);
}

export function refresh() {
  wantsRefresh = !document.hidden;
  sendQueue();
}
