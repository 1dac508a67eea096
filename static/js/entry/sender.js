// Sends the queue in order, one request at a time, and fetches other scorers' work when idle.

import { boards, receive, setup, takeInLine } from "./boards.js";
import { problemFrom } from "./clash.js";
import { edits, keep } from "./lines.js";
import { sound } from "./sound.js";

const RETRY_MS = 3000;
const REFRESH_MS = 10000;
const PATIENCE_MS = 20000;

// The fault is "offline", "busy", "login", "removed", "full" or "server". The server may name its cause.
export const link = { fault: "", cause: "", onChange() {} };
let revision = setup.revision;
let running = null;
let wantsRefresh = false;
let timer;

class Fault extends Error {
  constructor(kind, { headers } = new Response()) {
    super(kind);
    this.cause = kind === "full" && headers.get("X-Not-Saved");
    this.waitMs = Math.min(Number(headers.get("Retry-After")) * 1000 || RETRY_MS, REFRESH_MS);
  }
}

async function ask(path, query, body) {
  // Read each time: logging in again, in any tab, changes the token.
  const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
  const response = await fetch(`${setup.address}${path}?${new URLSearchParams(query)}`, {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.headers.get("X-Login") === "no-role") throw new Fault("removed");
  if (response.type === "opaqueredirect" || response.status === 403) throw new Fault("login");
  if (response.status === 507) throw new Fault("full", response);
  if (response.status === 503) throw new Fault("busy", response);
  if (response.status === 404) return { message: "This board is no longer in the session." };
  if (response.status >= 500 || !response.headers.get("Content-Type")?.includes("json")) throw new Fault("server");
  return { status: response.status, ...(await response.json()) };
}

async function send(edit) {
  const [entry] = edit.queue;
  const { id, version, section } = edit;
  const answer = await ask(`${edit.board}/save/`, { section }, { ...entry, id, version });
  if (!answer.board && !answer.message) throw new Fault("server");
  edit.queue = edit.queue.filter(({ at }) => at !== entry.at);
  const board = section === setup.section && (answer.board ?? answer.traveller);
  if (board) receive(board);
  if (!answer.message) {
    if (board) takeInLine(edit.board, answer.id ?? id);
    Object.assign(edit, { id: answer.id, version: answer.version });
  } else if (!edit.queue.length) {
    // With a later entry for the line still to go, that one decides. The scorer is lines further
    // on by now, so this sounds but leaves the keyboard where it is.
    Object.assign(edit, { held: entry, problem: problemFrom(answer, edit, entry) });
    sound();
  }
  keep(edit);
}

async function fetchBoards() {
  const answer = await ask("boards.json", { section: setup.section, revision });
  revision = answer.revision;
  if (!answer.boards) return;
  boards.clear();
  answer.boards.forEach(receive);
}

const firstInQueue = () =>
  [...edits.values()].filter((edit) => edit.queue.length).sort((a, b) => a.queue[0].at - b.queue[0].at)[0];

async function work() {
  clearTimeout(timer);
  let waitMs = REFRESH_MS;
  while (firstInQueue() || wantsRefresh) {
    const edit = firstInQueue();
    if (!edit) wantsRefresh = false;
    try {
      await (edit ? send(edit) : fetchBoards());
      link.fault = "";
    } catch (error) {
      link.fault = error instanceof Fault ? error.message : "offline";
      link.cause = error.cause;
      waitMs = error.waitMs ?? RETRY_MS;
    }
    link.onChange();
    if (link.fault) break;
  }
  timer = setTimeout(refresh, waitMs);
}

/** Settles once the queue is empty, or a fault has stopped it. */
export function sendQueue() {
  running ??= work().finally(() => (running = null));
  return running;
}

export function refresh() {
  wantsRefresh = !document.hidden;
  return sendQueue();
}
