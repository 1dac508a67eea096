// Play it again. The address holds the cards played, so a reload or a shared link keeps them.
import { cardButton, cardWords, face, holdings, SEATS } from "./cards.js";
import { ask, figuresFor, stopAsking } from "./figures.js";
import { positionAfter } from "./play.js";

const WITHOUT_FIGURES = {
  working: "Working it out…",
  busy: "The solver is busy. The cards still play.",
  failed: "The solver could not work this out. The cards still play.",
  offline: "The server is not answering. The cards still play.",
  changed: "This deal has been changed or withdrawn. Reload the page.",
  "not installed": "This site has no solver, so there are no figures. The cards still play.",
};

const part = (id) => document.getElementById(id);
const setup = JSON.parse(part("setup").textContent);
const opening = setup.lead ? [setup.lead] : [];
const narrow = matchMedia("(max-width: 46rem)"); // where the cards to choose from go in a tray
const buttons = () => [...document.querySelectorAll("[data-card]")];
const counted = (tricks) => `${tricks} trick${tricks === 1 ? "" : "s"}`;
let at;

function outcome(tricks) {
  const extra = tricks - setup.target;
  return `${counted(tricks)}, ${extra < 0 ? `${-extra} down` : extra ? `${extra} over` : "just made"}`;
}

function bestOf({ cards, isDeclaring }) {
  const figures = figuresFor(cards);
  return figures && Math[isDeclaring ? "max" : "min"](...Object.values(figures));
}

function costOfLastCard() {
  const before = positionAfter(setup, at.cards.slice(0, -1));
  const card = at.cards.at(-1);
  const cost = Math.abs(bestOf(before) - figuresFor(before.cards)?.[card]);
  return cost ? ` ${SEATS[before.turn]}’s ${cardWords(card)} cost ${counted(cost)}.` : "";
}

function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text; // or it would be read out again
}

function showFigures(state = "working") {
  const shows = part("shows").checked;
  const figures = shows ? figuresFor(at.cards) : undefined;
  const best = bestOf(at);
  for (const button of buttons()) {
    const tricks = figures?.[button.dataset.card];
    const isBest = Boolean(figures) && tricks === best;
    const worth = figures ? `: declarer takes ${counted(tricks)}${isBest ? ", best" : ""}` : "";
    button.lastChild.textContent = tricks ?? "";
    button.classList.toggle("is-best", isBest);
    button.setAttribute("aria-label", cardWords(button.dataset.card) + worth);
  }
  part("best").setAttribute("aria-disabled", !figuresFor(at.cards));
  const isOver = !at.legal.length;
  const total = isOver ? at.won : figures && best;
  write("outlook-title", isOver ? "The result" : "With best play from here");
  write("outlook", total === undefined ? "–" : outcome(total));
  if (total !== undefined) write("remark", `${setup.scores[total]}.${shows ? costOfLastCard() : ""}`);
  else write("remark", shows ? WITHOUT_FIGURES[state] : "The figures are hidden.");
}

function showTrick() {
  const shown = at.trick.length ? at.trick : at.last;
  part("trick").replaceChildren(
    ...shown.map(({ seat, card }) => {
      const played = face(card);
      played.classList.add(`from-${"nesw"[seat]}`);
      played.classList.toggle("beaten", !at.trick.length && seat !== at.turn);
      return played;
    }),
  );
  const words = shown.map(({ seat, card }) => `${SEATS[seat]} ${cardWords(card)}`).join(", ");
  part("trick").setAttribute("aria-label", words ? `${at.trick.length ? "This" : "Last"} trick: ${words}` : "No card has been played");
}

function turnWords() {
  if (!at.legal.length) return `${outcome(at.won)}: ${setup.scores[at.won]}`;
  if (at.trick.length) return `${SEATS[at.turn]} to play`;
  return `${SEATS[at.turn]} ${at.last.length ? "won, and leads" : "to lead"}`;
}

function show(cards) {
  const wasOnCard = document.activeElement.matches("[data-card], #turn");
  at = positionAfter(setup, cards);
  document.querySelectorAll(".seat").forEach((seat, index) => {
    const isOnTurn = index === at.turn && at.legal.length > 0;
    seat.classList.toggle("on-turn", isOnTurn);
    seat.querySelector(".held").replaceChildren(...holdings(at.hands[index], isOnTurn && !narrow.matches ? at.legal : []));
  });
  part("tray").replaceChildren(...(narrow.matches ? at.legal.map(cardButton) : []));
  showTrick();
  write("turn", turnWords());
  write("won", `${at.won}`);
  write("lost", `${at.lost}`);
  part("undo").setAttribute("aria-disabled", !at.cards.length);
  part("again").setAttribute("aria-disabled", `${at.cards}` === `${opening}`);
  showFigures();
  if (wasOnCard) (buttons()[0] ?? part("turn")).focus({ preventScroll: true });
  if (at.legal.length && !figuresFor(at.cards)) ask(setup.address, at.cards, showFigures);
  else stopAsking();
}

function go(cards, news) {
  show(cards);
  const tally = at.trick.length ? "" : ` Declarer ${at.won}, defence ${at.lost}.`;
  write("said", `${news} ${turnWords()}.${tally}`);
  history.replaceState(null, "", `#play=${at.cards.join("")}`);
}

function play(card) {
  if (card) go([...at.cards, card], `${SEATS[at.turn]} played the ${cardWords(card)}.`);
}

function undo() {
  if (at.cards.length) go(at.cards.slice(0, -1), `Took back the ${cardWords(at.cards.at(-1))}.`);
}

function playBest() {
  const figures = figuresFor(at.cards);
  if (figures) play(at.legal.findLast((card) => figures[card] === bestOf(at)));
}

function step(by) {
  const all = buttons();
  all.at((Math.max(all.indexOf(document.activeElement), by > 0 ? -1 : 0) + by) % all.length)?.focus();
}

function showAddress() {
  const played = location.hash.match(/^#play=(\w*)/);
  show(played ? (played[1].match(/../g) ?? []) : opening);
}

const KEYS = { arrowright: () => step(1), arrowleft: () => step(-1), u: undo, b: playBest };
part("playing").addEventListener("keydown", (event) => {
  const act = KEYS[event.key.toLowerCase()];
  if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
});
part("playing").addEventListener("click", (event) => play(event.target.closest("[data-card]")?.dataset.card));
part("undo").addEventListener("click", undo);
part("best").addEventListener("click", playBest);
part("again").addEventListener("click", () => go(opening, "Started again."));
part("shows").addEventListener("change", () => show(at.cards));
narrow.addEventListener("change", () => show(at.cards));
addEventListener("hashchange", showAddress);
showAddress();
