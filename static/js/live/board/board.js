// The director's board: keeps it fresh, and takes its steps without leaving the page.

import { ask, elementIn, report, troubleWith } from "../../asking.js";
import { noteServerTime } from "../clock.js";
import { drawTimes } from "../clock_face.js";
import { fingerLifted, remember, update } from "./steady.js";

const ASK_EVERY = 3000;
const RESTS_PER_ANSWER = 8; // a busy server is asked less often, since the tables come first
const LONGEST_REST = 15000;
const SAY_FOR = 5000;
const CSRF = "[name=csrfmiddlewaretoken]";
const UNHEARD = "The server did not confirm that, so it may not have been done. Check, and try again.";

const board = document.getElementById("board");
const said = document.getElementById("said");
const title = document.title;
let queue = Promise.resolve(); // one request at a time, so an old answer never follows a new one
let nextAsking;
let hushing;

function say(words, level) {
  Object.assign(said, { textContent: words, className: `notice ${level}`, hidden: false });
  clearTimeout(hushing);
  hushing = setTimeout(() => (said.hidden = true), level === "error" ? 3 * SAY_FOR : SAY_FOR);
}

function draw() {
  drawTimes(board);
  const waiting = board.querySelectorAll(".decisions > li:not([inert])").length;
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

// Returns what is wrong, if anything.
async function refresh(afterStep) {
  const response = await ask(`${location.pathname}?shown=${afterStep ? "" : board.dataset.version}`);
  noteServerTime(response.headers.get("X-Server-Time"));
  if (response.status !== 200) return troubleWith(response);
  const fresh = await elementIn(response, "board");
  if (!fresh) return "offline";
  await fingerLifted();
  // The heading and the tabs change with the phase too.
  if (fresh.dataset.phase !== board.dataset.phase) return location.reload();
  const token = fresh.querySelector(CSRF).value; // a new one, after logging in again in another tab
  board.querySelectorAll(CSRF).forEach((input) => (input.value = token));
  update(board, fresh, afterStep);
  draw();
  return null;
}

function keepFresh(afterStep = false) {
  queue = queue.then(async () => {
    const began = Date.now();
    const trouble = await refresh(afterStep).catch(() => "offline");
    board.classList.toggle("stale", report(trouble));
    const rest = trouble ? 0 : Math.min(RESTS_PER_ANSWER * (Date.now() - began), LONGEST_REST);
    clearTimeout(nextAsking);
    nextAsking = setTimeout(() => document.hidden || keepFresh(), Math.max(ASK_EVERY, rest));
  });
}

async function send(body) {
  const response = await ask(location.pathname, { method: "POST", body, headers: { Accept: "application/json" } });
  if (!response.ok) return say(UNHEARD, "error");
  const answer = await response.json();
  say(answer.said, answer.done ? "success" : "error");
}

board.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  body.set("do", event.submitter.value);
  body.delete("form_token"); // it would allow one minute more, and never a second
  queue = queue.then(() => send(body).catch(() => say(UNHEARD, "error")));
  keepFresh(true);
});
board.addEventListener("click", (event) => {
  const link = event.target.closest(".board-counts a");
  const target = link && document.querySelector(link.hash);
  if (target?.matches("details")) target.open = true;
});
addEventListener("tap-ignored", () => {
  if (said.hidden) say("That had just changed. Tap it again if you meant it.", "warning");
});
document.addEventListener("visibilitychange", () => document.hidden || keepFresh());
addEventListener("online", () => keepFresh());

noteServerTime(board.dataset.now);
remember(board);
draw();
setInterval(() => drawTimes(board), 250);
keepFresh(); // at once, since a page that the Back button restores is old
