// Entering a board: the contract's keys, and the lead's.

import { el, key, row, screen, title } from "./dom.js";
import { boardOf, isOpen, label, night, pairWords, path, recall, roundOf } from "./night.js";
import { readBack } from "./read_back.js";
import { write } from "./storage.js";
import { draw, during, go, home } from "./view.js";
import { SEATS, SUITS, card, count, markings, signed, suit } from "./words.js";

export const DRAFT = `draft.${path}`;
const upTo = (length) => Array.from({ length }, (_, index) => index);
const choice = (name, face, isOn, onclick, kind) =>
  key(face, onclick, { "aria-label": name, "aria-pressed": `${isOn}`, class: kind || "" });

/** `start` is the result that is being corrected, with the id that it `replaces`. */
export function keypad(round, board, start) {
  const kept = recall(DRAFT);
  const isKept = !start && kept.round === round.round && kept.board === board.number;
  const draft = isKept ? kept : Object.assign({ session: night.state.session, round: round.round, board: board.number }, start);
  // A correction is not stored, so that it leaves alone the board that is being played.
  const note = (facts) => Object.assign(draft, facts) && !start && write(DRAFT, draft);
  const [table, asksForLead, isLive, isTonight] = [label(), night.state.asks_for_lead, during(), during(true)];
  const isComplete = () => draft.level && draft.strain && draft.by && draft.tricks >= 0;
  const current = () => boardOf(roundOf(round.round), board.number);

  function set(facts) {
    const wasComplete = isComplete();
    note(facts);
    if (!wasComplete && isComplete()) finish();
    else draw();
  }

  function finish(isPassed) {
    const { session, level, strain, doubles, by, tricks, lead, replaces } = draft;
    const contract = `${level}${strain}${"X".repeat(doubles || 0)}`;
    const play = isPassed ? { contract: "PASS" } : { contract, by, tricks, lead };
    const sent = Object.assign({ session, round: round.round, board: board.number, ns: board.ns, ew: board.ew, replaces }, play);
    go(readBack({ sent, table, round, board, back: () => go(view), onSent: () => start || write(DRAFT, null), askLead: asksForLead && askLead }));
  }

  const pick = (name, field, value, face, kind) => choice(name, face, draft[field] === value, () => set({ [field]: value }), kind);
  const double = (name, doubles) =>
    choice(name, "X".repeat(doubles), draft.doubles === doubles, () => set({ doubles: draft.doubles === doubles ? 0 : doubles }), "word");
  function tricksKey(tricks) {
    const extra = tricks - 6 - draft.level;
    return pick(count(tricks, "trick"), "tricks", tricks, [`${tricks}`, el("small", draft.level && signed(extra))], extra === 0 && "exact");
  }

  function askLead(then) {
    const picked = {};
    function choose(facts) {
      Object.assign(picked, facts);
      if (picked.suit && picked.rank) done(picked.suit + picked.rank);
      else draw();
    }
    function done(lead) {
      note({ lead });
      if (then === "read back") finish();
      else go(view);
    }
    const suits = () => [..."CDHS"].map((each) => choice(SUITS[each], suit(each), picked.suit === each, () => choose({ suit: each }), "suit"));
    const ranks = () =>
      [..."AKQJT98765432"].map((rank) => choice(card(`S${rank}`)[1], card(`S${rank}`)[1], picked.rank === rank, () => choose({ rank })));
    const body = () => [title("Opening lead"), el("h2", "Suit"), el("div.keys.four", suits()), el("h2", "Card"), el("div.keys.four", ranks())];
    go({ round, stays: isTonight, draw: () => screen("lead", body(), row(key("Back", () => done(draft.lead)), key("No lead", () => done()))) });
  }

  const view = {
    round,
    board,
    // Keys that have been pressed are never taken away: the server decides where the result goes.
    stays: () => (draft.level || draft.strain || draft.by || draft.tricks >= 0 ? isTonight() : isLive() && current()),
    notice: () => !start && current() && !isOpen(round, current()) && key(`Board ${board.number} is already in. Tap to go on`, home),
    draw() {
      if (current()) [round, board] = [roundOf(round.round), current()];
      const pad = screen(
        "keypad",
        [
          el("div.board", title(`Board ${board.number}`), el("p", markings(board))),
          el("div.pairs", el("p.clip", el("b", "N-S "), pairWords(round, board.ns)), el("p.clip", el("b", "E-W "), pairWords(round, board.ew))),
          el("h2", start ? "Correct the contract" : "Contract"),
          el("div.keys", upTo(7).map((index) => pick(`Level ${index + 1}`, "level", index + 1, `${index + 1}`))),
          el("div.keys", Object.keys(SUITS).map((each) => pick(SUITS[each], "strain", each, suit(each), each === "NT" ? "word" : "suit")), double("Doubled", 1), double("Redoubled", 2)),
          el("h2", "Declarer"),
          el("div.keys.four", Object.keys(SEATS).map((seat) => pick(SEATS[seat], "by", seat, SEATS[seat], "word"))),
          el("h2", "Tricks that declarer took"),
          el("div.keys.two", upTo(14).map(tricksKey)),
        ],
        row(
          start && key("Cancel", home),
          key("Passed out", () => finish(true)),
          asksForLead && key(["Lead ", draft.lead && card(draft.lead)], askLead),
          isComplete() && key("Done", () => finish(), { class: "primary" }),
        ),
      );
      pad.classList.add("pad");
      return pad;
    },
  };
  return view;
}
