// Keeps in step with the server: sends what is waiting, joins the table, and polls.

import { ask } from "./net.js";
import { night, ours, path } from "./night.js";
import { amend, results, sendAll } from "./outbox.js";
import { randomId, read, write } from "./storage.js";
import { draw, load } from "./view.js";

const device = read("device") || write("device", randomId());
let tag;
let wanted; // a joining that the server has yet to hear of

/** Answers cannot cross, since a call that comes during a run waits for the next. */
function oneAtATime(job) {
  let last = Promise.resolve();
  let next;
  const run = () => {
    next = null;
    return job();
  };
  return () => next || (last = next = last.then(run, run));
}

async function join(at, { session, round }, again) {
  const joining = at + session + round;
  if (!again && read("joined") === joining) return true;
  const answer = await ask(`${at}join/`, { session, round, device });
  if (answer && answer.status === 200) write("joined", joining);
  return answer;
}

/** The director has put a held or clashing result on its line. */
function noteAccepted() {
  const isOnLine = (id) => night.state.rounds.some(({ boards }) => boards.some((board) => board.id === id));
  for (const { id, fate } of ours()) if (/held|clash/.test(fate) && isOnLine(id)) amend(id, { fate: "saved" });
}

export const poll = oneAtATime(async () => {
  const answered = results().filter(({ fate }) => fate !== "waiting");
  const { status, data, tag: newTag } = (await ask(`${path}state.json`, null, tag)) || {};
  const isState = status === 200 && data.rounds;
  const isRefusal = status >= 400 && data.why;
  night.isOffline = !(isState || isRefusal || status === 304);
  if (isState) [night.state, night.refusal, tag] = [data, "", newTag];
  if (isState) noteAccepted();
  if (isRefusal) [night.state, night.refusal, tag] = [Object.assign({}, night.state, { session: null, rounds: [], call: null }), data.error];
  if (!night.isOffline) night.counted = answered.map(({ id }) => id);
  draw();
  if (!night.isOffline) load();
});

const sendWaiting = oneAtATime(async () => {
  const isClear = await sendAll((result) => join(result.path, result.sent), draw);
  const place = wanted;
  if (isClear && place && (await join(path, place)) && wanted === place) wanted = null;
});

export const sync = () => sendWaiting().then(poll);

export function joinRound(round) {
  wanted = { session: night.state.session, round };
  sync();
}

/** A question that only a device at the table may ask. */
export async function askJoined(address, round, question) {
  const body = Object.assign({ session: night.state.session, round, device }, question);
  const answer = await ask(path + address, body);
  if (!answer || answer.status !== 403) return answer;
  const joined = await join(path, body, true);
  return joined && joined.status === 200 ? ask(path + address, body) : joined;
}
