// The names screen. The order matters: saving waits for the finder before the draft is marked as sent.

import "./finder.js";
import "./draft.js";
import "./combobox.js";
import "./regulars.js";
import { boxes, form, inputs, isSettled, neededBoxes, onChange, savedName } from "./seats.js";

const [save, goOn] = ["save-names", "go-on"].map((id) => document.getElementById(id));
const isUnsaved = () => inputs.some((box) => box.value !== savedName(box));

function showProgress() {
  const named = neededBoxes.filter(isSettled).length;
  const isDone = named === neededBoxes.length && !isUnsaved();
  document.getElementById("named").textContent = `${named} of ${neededBoxes.length}`;
  save.classList.toggle("primary", !isDone);
  goOn.classList.toggle("primary", isDone);
  goOn.hidden = isUnsaved();
  return isDone;
}

let isLeaving = false;
addEventListener("submit", (event) => (isLeaving = event.target === form && !event.defaultPrevented));
form.addEventListener("discarded", () => (isLeaving = true));
addEventListener("beforeunload", (event) => isUnsaved() && !isLeaving && event.preventDefault());
onChange(() => {
  isLeaving = false;
  showProgress();
});

/** A team that is still blank starts at its name, as it does when Enter reaches it. */
function firstGap() {
  const gap = neededBoxes.find((box) => !box.value);
  const ofTeam = inputs.filter((box) => gap?.closest(".entrant")?.contains(box));
  return (ofTeam.every((box) => !box.value) && ofTeam[0]) || gap;
}

// On a phone the focus would bring up a keyboard, over the buttons that spare the typing.
const first = inputs.find((box) => box.ariaInvalid) ?? (matchMedia("(pointer: coarse)").matches ? null : firstGap());
(showProgress() && !first ? goOn : first)?.focus({ preventScroll: !first?.ariaInvalid && Boolean(document.querySelector("main > .notice")) });

// On a club's first night everybody is new. Offers come and go with no event of their own.
const tickAll = document.getElementById("tick-newcomers");
const unticked = () => form.querySelectorAll(".adding input[value^='new:']:not(:checked)");
function offerToTickAll() {
  const count = unticked().length;
  tickAll.hidden = count < 3;
  tickAll.textContent = `Tick all ${count} as new`;
}
const watcher = new MutationObserver(offerToTickAll);
boxes.forEach((box) => watcher.observe(box.parentNode, { childList: true }));
onChange(offerToTickAll);
offerToTickAll();
tickAll.addEventListener("click", () => {
  unticked().forEach((tick) => tick.click());
  save.focus();
});
