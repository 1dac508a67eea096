// The list under a box. Enter takes its marked line, which is a new player only if an arrow key put it there.

import { allSettled, find, inTurn } from "./finder.js";
import { beingTyped, boxes, boxHolding, boxOf, clearNotes, element, form, inputs, isSettled, note, offerNewcomer, otherSeat, put, say, seat, whose } from "./seats.js";

const list = document.getElementById("matches");
// What is asked of the box in focus: its text, and the arrow keys pressed since. Null while its list is shut.
let asking = null;
const settled = new Set(); // by a key, so that leaving the box need not settle it again

const choicesIn = ({ matches, newcomer }) => [...matches, ...(newcomer ? [{ newcomer }] : [])];

function marked(answer, steps) {
  const count = choicesIn(answer).length;
  const hasBest = Boolean(answer.matches[0]?.is_safe);
  if (!count || !(steps || hasBest)) return -1;
  const place = hasBest || steps < 0 ? steps : steps - 1;
  return ((place % count) + count) % count;
}

function take(box, { newcomer, ...player }) {
  if (!newcomer) return seat(box, player);
  put(box, newcomer.name, { isNamesake: newcomer.is_namesake, number: newcomer.number });
  say(`${newcomer.name}, a new player, ${whose(box)}`);
}

function doubtWords({ matches: [best], newcomer, unreachable }) {
  const elsewhere = boxHolding(best?.id);
  if (unreachable) return "The club’s list cannot be reached. This is checked when you save.";
  if (elsewhere) return `${best.label} is already ${otherSeat(elsewhere) ? "in " : ""}${whose(elsewhere)}.`;
  return best ? `Is this ${best.label}? Choose from the list.` : `Nobody in the club has this ${newcomer ? "name" : "number"}.`;
}

function doubt(box, answer) {
  const { newcomer } = answer;
  clearNotes(box);
  note(box, doubtWords(answer), "doubt");
  say(`${whose(box)}: ${doubtWords(answer)}`);
  if (newcomer) offerNewcomer(box, { isNamesake: newcomer.is_namesake, number: "" }, false);
}

/** With no `steps`, the scorer chose nothing, so only a whole name or a number will do. */
function settle(box, steps) {
  const typed = box.value;
  inTurn(async () => {
    const answer = await find(box, typed.trim());
    if (box.value !== typed) return;
    const [best] = answer.matches;
    const isWhole = best?.is_safe && typed && (!answer.newcomer || best.label.localeCompare(typed.trim(), "en", { sensitivity: "base" }) === 0);
    const choice = steps === undefined ? isWhole && best : choicesIn(answer)[marked(answer, steps)];
    if (choice) take(box, choice);
    else if (typed.trim() && !isSettled(box)) doubt(box, answer);
    // “Ann Lee” may be a visitor's whole name, as well as the start of Ann Leeson.
    if (choice?.id && !isWhole && /\p{L}{2} \p{L}{3}/u.test(typed) && choice.label === choice.name) note(box, `You typed “${typed.trim()}”.`);
  });
}

function line(box, choice, place, isMarked) {
  const { newcomer } = choice;
  const elsewhere = boxHolding(choice.id) === box ? null : boxHolding(choice.id);
  const item = newcomer
    ? element("li", "newcomer", `Add ${newcomer.is_namesake ? "another " : ""}“${newcomer.name}”`)
    : element("li", elsewhere ? "seated" : "", choice.name);
  const details = newcomer
    ? `New player or visitor${newcomer.number && `, no. ${newcomer.number}`}`
    : elsewhere ? `Move from ${whose(elsewhere)}` : choice.details;
  item.append(" ", element("span", "under", details));
  item.id = `match-${place}`;
  item.setAttribute("role", "option");
  item.setAttribute("aria-selected", isMarked);
  item.addEventListener("click", () => {
    shut();
    take(box, choice);
    moveOn(box);
  });
  return item;
}

function draw(box, choices, place) {
  list.replaceChildren(...choices.map((choice, at) => line(box, choice, at, at === place)));
  list.hidden = !choices.length;
  box.parentNode.append(list);
  box.setAttribute("aria-expanded", !list.hidden);
  if (place < 0) box.removeAttribute("aria-activedescendant");
  else box.setAttribute("aria-activedescendant", `match-${place}`);
}

async function open(box, steps = 0) {
  const mine = (asking = { box, steps });
  await allSettled();
  if (asking !== mine) return;
  const answer = await find(box, box.value.trim());
  if (asking !== mine) return;
  // Unasked, an empty box offers a partner and nobody else.
  const choices = box.value.trim() || steps ? choicesIn(answer) : answer.matches.filter((each) => each.is_safe).slice(0, 3);
  draw(box, choices, marked(answer, steps));
}

function shut() {
  if (asking) draw(asking.box, [], -1);
  asking = null;
}

function moveOn(box) {
  const next = inputs.slice(inputs.indexOf(box) + 1).find((each) => !each.closest("details:not([open])"));
  (next ?? document.getElementById("save-names")).focus();
  next?.select();
  next?.scrollIntoView({ block: "nearest" });
}

function accept(box) {
  const asked = asking;
  shut();
  if (!asked) return;
  settled.add(box);
  settle(box, asked.steps);
}

function pressed(event) {
  const box = event.target;
  if (event.isComposing) return;
  if (event.key === "Enter") {
    event.preventDefault();
    accept(box);
    moveOn(box);
  } else if (event.key === "Tab" && !event.shiftKey && (box.value || asking?.steps)) {
    accept(box);
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    open(box, (asking?.steps ?? 0) + (event.key === "ArrowDown" ? 1 : -1));
  } else if (event.key === "Escape") {
    shut();
  }
}

for (const box of boxes) {
  box.removeAttribute("list");
  const attributes = { role: "combobox", placeholder: "Initials, name or number", "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": false };
  const forPhones = { enterkeyhint: "enter", autocapitalize: "words", autocorrect: "off", spellcheck: false };
  for (const [name, value] of Object.entries({ ...attributes, ...forPhones })) box.setAttribute(name, value);
  box.addEventListener("keydown", pressed);
  box.addEventListener("input", () => {
    clearNotes(box);
    beingTyped.add(box);
    // A box that has just been emptied is meant to be empty.
    if (box.value.trim()) open(box);
    else shut();
  });
  // The list would hide a refusal, so that waits for a click or an arrow key.
  box.addEventListener("focus", () => !box.ariaInvalid && (box.value ? !isSettled(box) : otherSeat(box)?.value) && open(box));
  box.addEventListener("click", () => !asking && box.value && !isSettled(box) && open(box));
  box.addEventListener("seated", () => asking?.box === box && shut());
  box.addEventListener("blur", () => {
    shut();
    const isDealtWith = settled.delete(box) || isSettled(box) || box.parentNode.querySelector(".doubt, .errorlist");
    if (box.value && !isDealtWith) settle(box);
    if (beingTyped.has(box)) inTurn(() => box !== document.activeElement && beingTyped.delete(box));
  });
}

list.addEventListener("mousedown", (event) => event.preventDefault()); // which keeps the focus in the box

form.addEventListener("change", ({ target }) => target.checked && target.closest(".seat")?.querySelector(".doubt")?.remove());
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".adding input, .regulars input, .team-name input")) return;
  event.preventDefault();
  if (boxOf(event.target)) moveOn(boxOf(event.target));
  else event.target.click();
});
