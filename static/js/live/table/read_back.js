// The result in words for an opponent to confirm, after any question about its lead.

import { centre, el, key, mainKey, note, row, screen, title } from "./dom.js";
import { askJoined, sync } from "./link.js";
import { night, path } from "./night.js";
import { add } from "./outbox.js";
import { resultView } from "./result.js";
import { draw, during, go } from "./view.js";
import { SEATS, card, playWords, scoreOf, scoreWords } from "./words.js";

const LEAD_PATIENCE_MS = 4000;
const LEADER = { N: "East", E: "South", S: "West", W: "North" };

export function readBack({ sent, table, round, board, back, onSent, askLead }) {
  let lead = sent.lead && !night.isOffline ? "checking" : "";
  function settle(verdict) {
    if (lead === "checking") lead = verdict;
    draw();
  }
  if (lead) {
    // The table is never held up by a slow network.
    setTimeout(settle, LEAD_PATIENCE_MS);
    askJoined("lead/", sent.round, sent).then((answer) => settle(answer && answer.data.holds === false && "doubted"));
  }

  function confirm() {
    const result = add(path, table, board.vulnerable, sent);
    onSent();
    go(resultView(round, sent.board, result.id));
    sync();
  }
  function keepLead() {
    lead = "";
    draw();
  }
  const changeLead = () => askLead("read back");

  const doubt = () =>
    screen(
      "lead-doubt",
      [
        title(`${LEADER[sent.by]} does not hold the `, card(sent.lead)),
        note("warning", "Is this ", el("b", `board ${sent.board}`), ", and was ", el("b", SEATS[sent.by]), " the declarer?"),
      ],
      key("Keep it as it is", keepLead),
      askLead && key("Change the lead", changeLead),
      mainKey("Change the declarer", back),
    );
  const words = () =>
    screen(
      "read-back",
      [
        title(`Board ${sent.board}`),
        el("div.card.centre", { id: "read-back" },
          el("p.large", playWords(sent), ". "),
          el("p.figure", scoreWords(scoreOf(sent, board.vulnerable)), ". "),
          sent.lead && el("p", "Lead ", card(sent.lead)),
        ),
        centre(lead === "checking" ? "Checking the lead…" : "Show this to an opponent, who confirms it."),
      ],
      row(key("Change", back), askLead && sent.by && !sent.lead && key("Add lead", changeLead)),
      key("Confirm", confirm, { class: "primary", disabled: lead === "checking" }),
    );
  return { round, board, stays: during(true), draw: () => (lead === "doubted" ? doubt() : words()) };
}
