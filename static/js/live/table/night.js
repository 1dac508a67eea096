// The table's night: what the server last said, and this browser's results on top of that.

import { results } from "./outbox.js";
import { read, write } from "./storage.js";

export const path = document.body.dataset.path;
// `counted` has the ids of the results that had their answer before `state` was asked for.
export const night = { state: null, counted: [], isOffline: false, refusal: "" };

export const label = () => `${night.state.has_sections ? night.state.section : ""}${night.state.table}`;
export const roundOf = (number) => night.state.rounds.find(({ round }) => round === number);
export const boardOf = (round, number) => round && round.boards.find((board) => board.number === number);
export const sideOf = (round, pair) => pair && ["ns", "ew"].find((side) => round[side] === pair);

/** Kept for this session alone, so that next week starts afresh. */
export function recall(name) {
  const kept = read(name);
  return kept && kept.session === night.state.session ? kept : {};
}
export const keep = (name, facts) => write(name, Object.assign({ session: night.state.session }, facts));

export function pairWords(round, pair) {
  if (round.who) return round.who[pair];
  const names = (round.names[sideOf(round, pair)] || []).filter(Boolean);
  return names.join(" & ") || `Pair ${pair.replace(/NS|EW/, "")}`;
}

export const ours = () => results().filter(({ sent, table }) => sent.session === night.state.session && table === label());
const uncounted = () => ours().filter(({ id, fate }) => fate !== "refused" && !night.counted.includes(id));

/** Our latest result for a board, if the server's state may not show it yet. */
export const ahead = (round, { number, ns, ew }) =>
  uncounted()
    .filter(({ sent }) => sent.round === round.round && sent.board === number && [sent.ns, sent.ew].includes(ns) && [sent.ns, sent.ew].includes(ew))
    .pop();

export const isOpen = (round, board) => !(board.entered || board.held || ahead(round, board));
export const openBoards = (round) => round.boards.filter((board) => isOpen(round, board));
export const after = (round) => night.state.rounds.filter((each) => each.round > round.round);

/** One line in a round that no phone has joined may be the scorer's slip, and moves nobody on. */
export function isLeft(round) {
  const signs = after(round).reduce((sum, { devices, boards }) => sum + 2 * devices + boards.filter(({ entered }) => entered).length, 0);
  return (!round.can_correct && signs > 1) || uncounted().some(({ sent }) => sent.round > round.round);
}

export function canCorrect(round, board) {
  const last = ours().pop();
  const isLatePlay = last && last.sent.round === round.round && last.sent.board === board.number;
  return (isLatePlay || !isLeft(round)) && (board.can_correct || !board.entered);
}

/** The first round after this one in which the table has something to play. */
export const nextRound = (number) =>
  night.state.rounds.find((round) => round.round > number && !isLeft(round) && openBoards(round).length);
