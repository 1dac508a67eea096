// Every result that this browser has confirmed, at any table. Each is stored under its own name, so
// two tabs cannot overwrite each other's, and the server takes an id only once.

import { ask } from "./net.js";
import { isFragile, randomId, read, readAll, write } from "./storage.js";

const FATES = { 200: "saved", 202: "held", 409: "clash", 400: "refused", 404: "refused" };
const KEPT_MS = 2 * 86400000;

export const results = () => readAll("result.").filter(({ sent }) => sent).sort((a, b) => a.order - b.order);
export const waiting = () => results().filter(({ fate }) => fate === "waiting");
export const troubled = () => results().filter(({ fate, seen }) => !seen && fate !== "waiting" && fate !== "saved");
export const mayBeLost = () => waiting().some(({ id }) => isFragile(`result.${id}`));
export const find = (id) => read(`result.${id}`);
export const amend = (id, facts) => write(`result.${id}`, Object.assign({}, find(id), facts));

export function add(path, table, vulnerable, sent) {
  const id = (sent.id = randomId());
  const order = Math.max(0, ...results().map((each) => each.order)) + 1;
  return amend(id, { id, order, at: Date.now(), path, table, vulnerable, sent, fate: "waiting" });
}

/** In order. False if one has to wait, and a table's later results wait behind it. */
export async function sendAll(join, onAnswer) {
  const stuck = [];
  for (let next; (next = waiting().find(({ path }) => !stuck.includes(path))); ) {
    await join(next);
    const { status, data } = (await ask(`${next.path}results/`, next.sent)) || {};
    if (!FATES[status] || !(status === 200 ? "score" in data : data.why || data.error)) stuck.push(next.path);
    amend(next.id, stuck.includes(next.path) ? { failed: true } : { fate: FATES[status], answer: data });
    onAnswer();
  }
  return !stuck.length;
}

export function forgetOld() {
  for (const { id, at, fate, seen } of results()) {
    if ((seen || fate === "saved") && Date.now() - at > KEPT_MS) write(`result.${id}`, null);
  }
}
