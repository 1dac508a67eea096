// Asks the server who is meant. Keys never wait for it: each box is settled in turn, behind the typing.

import { boxes, form, otherSeat, playerSeatedIn } from "./seats.js";

const PATIENCE_MS = 10_000;
let last = {};
let queue = Promise.resolve();
let waiting = 0;

export const allSettled = () => queue;

/** After the boxes before it, since who they seat changes who is likely. */
export function inTurn(job) {
  waiting += 1;
  queue = queue.then(job).catch(reportError).finally(() => (waiting -= 1));
}

/** With no network or no login, it answers that it is `unreachable`. */
export function find(box, typed) {
  const seated = boxes.filter((each) => each !== box).map(playerSeatedIn).filter(Boolean).join(".");
  const address = `${form.dataset.find}?${new URLSearchParams({ q: typed, partner: playerSeatedIn(otherSeat(box)) ?? "", seated })}`;
  if (last.address !== address) {
    const answer = fetch(address, { redirect: "error", signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .catch(() => {
        last = {};
        return { ...unanswered(typed), unreachable: true };
      });
    last = { address, answer };
  }
  return last.answer;
}

const unanswered = (typed) => ({ matches: [], newcomer: /\p{L}/u.test(typed) ? { name: typed, number: "" } : null });

// Saving waits for the last boxes to be settled.
form.addEventListener("submit", async (event) => {
  if (!waiting) return;
  event.preventDefault();
  await queue;
  setTimeout(() => form.requestSubmit(event.submitter));
});
