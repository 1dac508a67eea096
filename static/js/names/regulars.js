// The list to tick. A tick fills the next empty seat, and that player's usual partner is then offered first.

import { allSettled, find, inTurn } from "./finder.js";
import { boxes, boxHolding, idOf, neededBoxes, onChange, otherSeat, playerIn, put, seat, whose } from "./seats.js";

const panel = document.getElementById("regulars");
const opener = document.getElementById("open-regulars");
const usual = document.getElementById("usual-partner");
let from = boxes[0]; // the box last used
let partner;

const nextSeat = () => [...boxes.slice(boxes.indexOf(from)), ...boxes].find((box) => !box.value && (box === from || neededBoxes.includes(box)));

async function show() {
  const next = nextSeat();
  const isTicking = panel.contains(document.activeElement) || opener.getAttribute("aria-expanded") === "true";
  for (const box of boxes) box.classList.toggle("next", isTicking && box === next);
  const seated = new Set(boxes.map(playerIn));
  for (const tick of panel.querySelectorAll("input")) {
    tick.checked = seated.has(idOf(tick.value));
    tick.disabled = !(next || tick.checked);
  }
  document.getElementById("next-seat").textContent = next ? `Next seat: ${whose(next)}` : "Every seat is filled";
  usual.hidden = true;
  if (!next || !isTicking) return;
  next.scrollIntoView({ block: opener.getAttribute("aria-expanded") === "true" ? "start" : "nearest" });
  await allSettled();
  const [best] = playerIn(otherSeat(next)) ? (await find(next, "")).matches : [];
  if (next !== nextSeat() || !best?.is_safe) return;
  partner = best;
  usual.textContent = `With ${best.label} again`;
  usual.hidden = false;
}

function fill(player) {
  inTurn(() => {
    from = nextSeat() ?? from;
    if (!from.value) seat(from, player);
  });
}

function unseat(id) {
  inTurn(() => {
    const box = boxHolding(id);
    if (!box) return;
    from = box;
    put(box, "");
  });
}

function setOpen(isOpen) {
  opener.setAttribute("aria-expanded", isOpen);
  (isOpen ? panel.querySelector("input:enabled") : opener)?.focus({ preventScroll: true });
  show();
}

if (panel) {
  panel.hidden = opener.hidden = false;
  opener.addEventListener("click", () => setOpen(opener.getAttribute("aria-expanded") !== "true"));
  document.getElementById("close-regulars").addEventListener("click", () => setOpen(false));
  panel.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
  panel.addEventListener("change", ({ target: tick }) => {
    const id = idOf(tick.value);
    tick.focus({ preventScroll: true }); // Safari focuses nothing that is clicked
    if (tick.checked) fill({ id, label: tick.value });
    else unseat(id);
  });
  usual.addEventListener("click", () => {
    const ticks = [...panel.querySelectorAll("input")];
    (ticks.find((tick) => tick.value === partner.label) ?? ticks[0]).focus({ preventScroll: true });
    fill(partner);
  });
  for (const box of boxes) {
    box.addEventListener("focus", () => {
      from = box;
      opener.setAttribute("aria-expanded", false); // a phone's keyboard takes its place
      show();
    });
  }
  onChange(show);
  show();
}
