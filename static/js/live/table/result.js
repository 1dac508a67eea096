// What became of a result, and how it compares.

import { callDirector } from "./director.js";
import { centre, el, key, mainKey, note, row, screen, title } from "./dom.js";
import { keypad } from "./keypad.js";
import { askJoined } from "./link.js";
import { ahead, boardOf, canCorrect, isLeft, label, night, openBoards, ours, roundOf } from "./night.js";
import { amend, find } from "./outbox.js";
import { draw, during, go, home } from "./view.js";
import { SIDES, count, parse, playWords, scoreOf, scoreWords, shortWords, signed } from "./words.js";

const said = (play, vulnerable) => {
  const score = "score" in play ? play.score : scoreOf(play, vulnerable);
  return [play.contract && [playWords(play), ". "], score !== null && `${scoreWords(score)}.`];
};
const version = (whose, play, vulnerable) => el("p.card", el("small", whose), said(play, vulnerable));

function standing({ percent, imps, compared, others, note }) {
  if (!percent && !imps) return centre(note || "There is no other result to compare it with yet.");
  const figure = (side) => (percent ? `${Math.round(percent[side])}%` : `${signed(+imps[side].toFixed(1)).replace("=", "0")}`);
  const line = (other) =>
    el("tr", el("td", shortWords(other), other.times > 1 && ` (${other.times})`), [1, -1].map((sign) => el("td", other.score * sign > 0 && `${Math.abs(other.score)}`)));
  return [
    el("div.card.centre", { id: "standing" },
      row(Object.keys(SIDES).map((side) => el("p", el("small", SIDES[side]), el("span.figure", figure(side))))),
      el("small", `${imps ? "IMPs so" : "So"} far, from ${count(compared, "result")}`),
    ),
    others && el("table", el("tr", ["Other tables", "N-S", "E-W"].map((words) => el("th", words))), others.map(line)),
  ];
}

/** `id` is a result of this browser's, which may be from another table or another night. */
export function resultView(round, number, id) {
  let seen = {}; // the server's account of the line
  let loadedFor;
  let isLoading;
  const mine = () => find(id) || {};
  const isHere = () => night.state.session && (!id || (mine().table === label() && mine().sent.session === night.state.session));
  const now = () => roundOf(round.round);
  const board = () => round && isHere() && boardOf(now(), number);
  const acknowledged = (then) => () => {
    if (id && mine().fate !== "waiting") amend(id, { seen: true });
    then();
  };

  // Without the network, this browser's own copy will do if it is still the line's.
  function shown() {
    const own = board() && (ahead(round, board()) || ours().find((each) => each.id === board().id));
    if (own && own.fate === "waiting") return { id: own.id, result: own.sent };
    return seen.id ? seen : own ? { id: own.id, result: own.sent } : {};
  }
  function correct(play, replaces) {
    const { by, tricks, lead } = play || {};
    const bid = play && parse(play.contract);
    const start = bid ? Object.assign(bid, { by, tricks, lead: lead || undefined }) : {};
    go(keypad(now(), board(), Object.assign(start, { replaces: replaces || undefined })));
  }

  function drawResult() {
    const { fate, sent, answer, table, failed } = mine();
    const { vulnerable } = board() || mine();
    const mayCorrect = board() && canCorrect(now(), board());
    const heading = title(`Board ${number}`, id && !isHere() && ` at table ${table}`, sent && night.state.session && sent.session !== night.state.session && " in an earlier session");
    const director = key("Call the director", acknowledged(() => callDirector("correction", round, number)));
    const trouble = (name, tone, words, more, keys) =>
      screen(name, [heading, note(tone, words), more], keys, mainKey("Go on", acknowledged(home)));
    const entered = sent && version("Entered on this phone", sent, vulnerable);

    if (fate === "held") return trouble("held", "warning", `This has gone to the director, and does not count yet. ${answer.message}`, entered);
    if (fate === "refused") return trouble("refused", "bad", `Not saved. ${answer.error} Show this to the director.`, entered);
    if (fate === "clash") {
      const ourTurn = mayCorrect && answer.can_correct && seen.result && key("Ours is right", acknowledged(() => correct(sent, seen.id)));
      const both = [seen.result && version("Already saved", seen.result, vulnerable), entered];
      return trouble("clash", "bad", `Not saved. ${answer.why === "different" ? "This board already has a different result." : answer.error}`, both, board() && row(ourTurn, director));
    }
    const line = shown();
    const play = line.result || (!board() && sent);
    const isWaiting = fate === "waiting";
    const isBlank = board() && !board().entered && !ahead(round, board());
    let [tone, words] = ["good", "✓ Saved"];
    if (isWaiting) [tone, words] = failed || night.isOffline ? ["warning", "Waiting"] : ["quiet", "Sending…"];
    if (isBlank) [tone, words] = ["warning", board().held ? "Held" : "Cleared"];
    const hasNext = board() && !isLeft(now()) && openBoards(now()).length;
    return screen(
      "result",
      [
        el("div.board", heading, el(`b.note.${tone}`, { id: "fate" }, words)),
        isBlank && el("p", board().held ? "A result is waiting for the director." : "The scorer has taken this result out."),
        play && !isBlank && el("p", said(play, vulnerable)),
        seen.ruled && note("warning", "The director has ruled on this board."),
        (seen.clashes || []).map((clash) => version("Also entered, and not saved", clash, vulnerable)),
        isWaiting ? tone === "warning" && centre("It is on this phone, and goes by itself when the network is back. Carry on playing.") : seen.result && standing(seen),
      ],
      mayCorrect ? key(isBlank ? "Enter it again" : "Correct it", () => correct(play, isBlank ? null : line.id || board().id)) : board() && director,
      mainKey(hasNext ? "Next board" : "Go on", home),
    );
  }

  async function load() {
    const { state } = night;
    if (isLoading || loadedFor === state || !board() || ["waiting", "held", "refused"].includes(mine().fate)) return;
    isLoading = true;
    const answer = await askJoined("board/", round.round, { board: number });
    isLoading = false;
    if (answer) [loadedFor, seen] = [state, answer.status === 200 ? answer.data : {}];
    draw();
    if (answer) load();
  }
  return { round: isHere() && round, id, stays: during(true), draw: drawResult, load };
}

export const troubleView = ({ id, sent }) => resultView(roundOf(sent.round), sent.board, id);
