// At teams, the finished matches, in the server's words.

import { el, key, mainKey, screen, title } from "./dom.js";
import { askJoined } from "./link.js";
import { draw, during, go, home } from "./view.js";

const card = ({ title, result, rows }) =>
  el("div.match", el("b", title), el("p", result), el("table", rows.map((cells, at) => el("tr", cells.map((cell) => el(at ? "td" : "th", cell))))));

function matchView(round) {
  let seen = { note: "Asking…" };
  async function load() {
    seen = ((await askJoined("matches/", round.round)) || { data: seen }).data;
    draw();
  }
  const body = () => [title("Match card"), el("p", seen.note, seen.error), (seen.matches || []).map(card)];
  return { round, stays: during(), load, draw: () => screen("match", body(), mainKey("Back", home)) };
}

export const matchKey = (round) => round && round.has_match && key("Match card", () => go(matchView(round)));
