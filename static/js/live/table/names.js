// The four players find their names.

import { el, key, mainKey, note, screen, title } from "./dom.js";
import { askJoined, poll } from "./link.js";
import { roundOf } from "./night.js";
import { draw, during, go, home } from "./view.js";

const SEATS = [["North", "ns", 0], ["South", "ns", 1], ["East", "ew", 0], ["West", "ew", 1]];
const OFFLINE = "Names need the network. You can score without them.";
const TYPING_PAUSE_MS = 300;

export const lacksNames = (round) => SEATS.some(([, side, seat]) => round.can_rename[side] && !round.names[side][seat]);

export function namesView(round) {
  const isLive = during();
  function seatKey([words, side, seat]) {
    const name = round.names[side][seat] || "";
    const face = [el("small", words), el(name ? "span" : "span.quiet", name || "Tap to find your name")];
    return key(face, () => go(finder(round, words, side, seat, name)), { disabled: !!name && !round.can_rename[side] });
  }
  return {
    round,
    stays: () => isLive() && roundOf(round.round),
    draw() {
      round = roundOf(round.round);
      const isFull = SEATS.every(([, side, seat]) => round.names[side][seat]);
      return screen("names", [title("Who is playing?"), SEATS.map(seatKey)], isFull ? mainKey("Go on", home) : key("Leave names for later", home));
    },
  };
}

function finder(round, words, side, seat, was) {
  let typed = "";
  let found = null;
  let fault = "";
  let timer;
  const back = () => go(namesView(round));

  async function search(q) {
    const answer = await askJoined("names/find/", round.round, { q });
    if (q !== typed) return;
    [found, fault] = answer && answer.status === 200 ? [answer.data, ""] : [null, answer ? answer.data.error : OFFLINE];
    draw();
  }
  function oninput({ target }) {
    if (typed === target.value.trim()) return;
    [typed, found, fault] = [target.value.trim(), null, ""];
    clearTimeout(timer);
    if (/..|\d/.test(typed)) timer = setTimeout(search, TYPING_PAUSE_MS, typed);
    draw();
  }
  async function choose(who) {
    const answer = await askJoined("names/", round.round, Object.assign({ pair: round[side], seat, was }, who));
    if (answer) await poll();
    if (answer && answer.status === 200) return back();
    fault = answer ? answer.data.error : OFFLINE;
    draw();
  }

  const body = () => [
    title(`Who is ${words}?`),
    el("label", el("small", "Part of your name, or your number"), el("input", { oninput, maxlength: 60, autocomplete: "off", autocapitalize: "words", autocorrect: "off", spellcheck: "false" })),
    fault && note("bad", { role: "alert" }, fault),
    found && [
      found.players.map(({ player, name, seated, where }) => key([name, seated && el("small", `Already ${where || `in pair ${seated}`}`)], () => choose({ player }))),
      found.more && el("p.quiet", "Type more letters to see others."),
      /\S \S/.test(typed) ? key([el("small", "Not in the list? Play as a visitor"), typed], () => choose({ name: typed })) : !found.more && el("p.quiet", "Not found? Type your first name and surname."),
    ],
  ];
  return { round, stays: during(), draw: () => screen("find-name", body(), was && key(`Remove ${was}`, () => choose({ name: "" })), key("Back", back)) };
}
