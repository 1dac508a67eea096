// The round's boards in any order, late plays, and the way to another round.

import { el, key, mainKey, row, screen, title } from "./dom.js";
import { keypad } from "./keypad.js";
import { matchKey } from "./match.js";
import { namesView } from "./names.js";
import { ahead, isLeft, isOpen, night, nextRound, openBoards, roundOf } from "./night.js";
import { resultView } from "./result.js";
import { leave } from "./rounds.js";
import { during, go, home } from "./view.js";

function boardKey(round, board, openWords) {
  const own = ahead(round, board);
  const { fate } = own || {};
  const isToPlay = isOpen(round, board);
  const words = isToPlay ? openWords : fate === "waiting" ? "Waiting to send" : board.clash || fate === "clash" ? "Two results" : board.held || fate === "held" ? "With the director" : "✓ Entered";
  const open = () => go(isToPlay ? keypad(round, board) : resultView(round, board.number, own && own.id));
  return key(el("span.board", `Board ${board.number} `, el("small", words)), open);
}

/** Keys for the boards that were left in the rounds before this one. */
export const latePlays = (before) =>
  night.state.rounds
    .filter(({ round }) => round < before)
    .map((round) => openBoards(round).map((board) => boardKey(round, board, `Late play, round ${round.round}`)));

export function boardsView(round) {
  const isLive = during();
  function drawBoards() {
    round = roundOf(round.round);
    const earlier = night.state.rounds.filter((each) => each.round < round.round && each.boards.length).pop();
    const body = [
      title(`Round ${round.round}`),
      round.boards.map((board) => boardKey(round, board, "To play")),
      latePlays(round.round),
      matchKey(round),
      earlier && key(`Look back at round ${earlier.round}`, () => go(boardsView(earlier)), { class: "quiet" }),
    ];
    const isOn = openBoards(round).length && !isLeft(round);
    return screen(
      "boards",
      body,
      isOn && nextRound(round.round) && key("Leave the rest for a late play", () => leave(round)),
      row(!round.sit_out && key("Names", () => go(namesView(round))), mainKey("Back", home)),
    );
  }
  return { round, stays: () => isLive() && roundOf(round.round), draw: drawBoards };
}
