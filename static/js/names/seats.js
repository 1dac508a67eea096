// The boxes, in seating order, and who is in each.

export const form = document.querySelector("form.naming");
export const inputs = [...form.querySelectorAll(".seat > input[type=text]")];
export const boxes = inputs.filter((input) => !input.closest(".team-name"));
export const neededBoxes = boxes.filter((box) => !box.closest("details")); // a team's reserves are not
const ids = new Map([...form.querySelectorAll("#players option")].map((option) => [option.value, Number(option.dataset.id)]));

export const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });
export const savedName = (box) => form.elements[`initial-${box.name}`].value;
export const boxOf = (inside) => inside.closest(".seat")?.querySelector("input[type=text]");
/** An individual has none. */
export const otherSeat = (box) => (box.closest(".alone") ? undefined : boxes[boxes.indexOf(box) ^ 1]);
/** “pair 3”, “team 3” or “player 3”. */
export const whose = (box) => box.closest("[data-whose]").dataset.whose;
export const playerIn = (box) => (!box || newcomerIn(box) ? undefined : ids.get(box.value));
// Boxes whose turn to be settled is still to come. A name in one may be unfinished, or a namesake's.
export const beingTyped = new Set();
export const playerSeatedIn = (box) => (beingTyped.has(box) ? undefined : playerIn(box));
export const boxHolding = (id) => boxes.find((box) => id && playerSeatedIn(box) === id);
export const idOf = (label) => ids.get(label);
export const isSettled = (box) => Boolean(playerIn(box) || newcomerIn(box) || (box.value && box.value === savedName(box)));
export const say = (words) => (document.getElementById("names-said").textContent = words);

/** The tick that makes a new player, if it is ticked. */
export function newcomerIn(box) {
  const [tick, number] = box.parentNode.querySelectorAll(".adding input");
  return tick?.checked ? { isNamesake: tick.value.startsWith("another:"), number: number.value } : undefined;
}

export function clearNotes(box) {
  box.parentNode.querySelectorAll(":scope > :is(.help, .adding, .errorlist)").forEach((each) => each.remove());
  box.removeAttribute("aria-invalid");
  box.removeAttribute("aria-describedby");
}

export function note(box, words, className = "") {
  const help = Object.assign(element("p", `help ${className}`, words), { id: `${box.id}_note` });
  box.after(help);
  box.setAttribute("aria-describedby", help.id);
}

export function offerNewcomer(box, { isNamesake, number }, checked) {
  const offer = document.getElementById("offer").content.firstElementChild.cloneNode(true);
  const [tick, theirNumber] = offer.querySelectorAll("input");
  Object.assign(tick, { name: `new-${box.name}`, value: `${isNamesake ? "another" : "new"}:${box.value}`, checked });
  Object.assign(theirNumber, { name: `number-${box.name}`, value: number });
  box.parentNode.append(offer);
}

export function put(box, text, newcomer) {
  clearNotes(box);
  beingTyped.delete(box);
  box.value = text;
  box.closest("details")?.toggleAttribute("open", true);
  if (newcomer) offerNewcomer(box, newcomer, true);
  box.dispatchEvent(new Event("seated", { bubbles: true }));
}

/** Somebody who is seated already moves here. */
export function seat(box, { id, label, name = label, details }) {
  ids.set(label, id);
  const earlier = boxes.find((each) => each !== box && playerSeatedIn(each) === id);
  if (earlier) {
    put(earlier, "");
    note(earlier, `${label} moved to ${whose(box)}.`);
  }
  put(box, label);
  if (label !== name) note(box, details);
  say(`${label}, ${whose(box)}`);
}

/** Calls `heed` with the box, whenever anything in a seat changes. */
export function onChange(heed) {
  for (const type of ["input", "seated"]) document.addEventListener(type, ({ target }) => boxOf(target) && heed(boxOf(target)));
}
