// The heading and the line under it. Both keep their height, so nothing in them moves a key.

import { minutesAndSeconds, secondsLeft } from "../clock.js";
import { boardsView } from "./boards.js";
import { callDirector } from "./director.js";
import { el, key, patch } from "./dom.js";
import { boardOf, isOpen, label, night, ours, roundOf } from "./night.js";
import { mayBeLost, troubled, waiting } from "./outbox.js";
import { troubleView } from "./result.js";
import { go, page } from "./view.js";
import { count } from "./words.js";

function time(clock, round) {
  if (!clock || clock.round < round) return "";
  const left = clock.round > round ? 0 : secondsLeft(clock);
  return ` · ${left <= 0 ? "time up" : clock.paused ? "paused" : minutesAndSeconds(left)}`;
}

function status({ session, call, title }, view, round) {
  const say = (tone, words) => el(`p.clip.${tone}`, words);
  const trouble = night.state && troubled().find(({ id }) => id !== view.id);
  const alert = trouble ? key(`Board ${trouble.sent.board} needs a look. Tap to see`, () => go(troubleView(trouble))) : view.notice && view.notice();
  const unsent = waiting().length;
  if (alert) return Object.assign(alert, { className: "bad" });
  if (unsent) return say("warning", `${count(unsent, "result")} waiting${mayBeLost() ? ". Keep this page open" : " on this phone"}`);
  if (night.isOffline) return say("warning", session ? "No connection. Carry on scoring" : "No connection");
  if (call) return say("warning", "The director has been called");
  if (round && round.devices > 1) return say("quiet", `${round.devices} phones have joined this round`);
  const own = session ? ours() : [];
  const stands = ({ fate, sent }) => {
    const board = boardOf(roundOf(sent.round), sent.board);
    return fate === "saved" && board && !isOpen(roundOf(sent.round), board);
  };
  return own.length && own.every(stands) ? say("good", "✓ All results saved") : say("quiet", title);
}

export function drawFrame() {
  const { view } = page;
  const state = night.state || {};
  const round = state.session && view.round && roundOf(view.round.round);
  const place = state.table ? [el("b", `Table ${label()}`), el("small.clip", round ? `Round ${round.round}${time(state.clock, round.round)}` : state.club)] : el("b", "Score at the table");
  const keys = [
    round && key("Boards", () => go(boardsView(round))),
    state.session && key("Director", () => callDirector("director", round || undefined, view.board && view.board.number)),
  ];
  patch(document.querySelector("header > div"), el("div", el("p", place), keys));
  const line = document.getElementById("status");
  line.dataset.waiting = waiting().length;
  patch(line.firstElementChild, status(state, view, round));
}
