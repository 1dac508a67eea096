// Brings the board up to date without moving anything under a finger.
//
// A new call goes to the end of the list, and one that somebody else has settled stays, greyed,
// until the director is elsewhere. A tap on whatever has just moved or changed is ignored.

const TAP_GUARD = 700;
const IDLE_AFTER = 30000;
const CONTROLS = "a, button, summary, select";

const sources = new WeakMap(); // each part's markup as the server sent it
const unsettled = new WeakMap(); // when each control last moved
let lastUsed = 0;
let release = () => {};
let released = Promise.resolve();

const parts = (board) => [...board.querySelectorAll("[data-part]")];
const list = (board) => board.querySelector(".decisions");

export function remember(board) {
  for (const each of [...parts(board), ...list(board).children]) sources.set(each, each.outerHTML);
}

export async function fingerLifted() {
  let awaited;
  while (awaited !== released) await (awaited = released); // it may have come down again
}

// `tidy` allows the list to close up, as it should after the director's own step.
export function update(board, fresh, tidy) {
  remember(fresh);
  guardingTaps(() => {
    for (const part of parts(fresh)) {
      const old = board.querySelector(`[data-part="${part.dataset.part}"]`);
      if (tidy || !old.querySelector("input:focus")) replace(old, part);
    }
    mergeList(list(board), [...list(fresh).children], tidy || isLeftAlone(list(board)));
    Object.assign(board.dataset, fresh.dataset);
  });
}

function replace(old, fresh) {
  if (sources.get(old) === sources.get(fresh)) return old;
  const focused = [...old.querySelectorAll(CONTROLS)].indexOf(document.activeElement);
  const [was, now] = [old, fresh].map((each) => (each.matches("details") ? each : each.querySelector("details")));
  if (was && now) now.open = was.open;
  old.replaceWith(fresh);
  fresh.querySelectorAll(CONTROLS)[focused]?.focus({ preventScroll: true });
  return fresh;
}

function mergeList(shown, items, tidy) {
  const old = new Map([...shown.children].map((item) => [item.dataset.key, item]));
  const wanted = items.map((item) => {
    const before = old.get(item.dataset.key);
    old.delete(item.dataset.key);
    if (!before) return shown.appendChild(item);
    // What the director is reading stays as it is. The server refuses a decision that is stale.
    return !tidy && !before.inert && before.querySelector("details[open]") ? before : replace(before, item);
  });
  for (const gone of old.values()) {
    if (tidy) gone.remove();
    gone.inert = true;
    sources.delete(gone);
  }
  if (tidy && wanted.some((item, index) => item !== shown.children[index])) shown.append(...wanted);
}

function isLeftAlone(shown) {
  const { top, bottom } = shown.getBoundingClientRect();
  const isBeingRead = shown.querySelector("li:not([inert]) details[open]") && bottom > 0;
  return top > innerHeight || (Date.now() - lastUsed > IDLE_AFTER && !isBeingRead);
}

function guardingTaps(change) {
  const controls = () => [...document.querySelectorAll(`#board :is(${CONTROLS})`)];
  const mark = (control) => {
    const { x, y } = control.getBoundingClientRect();
    return `${Math.round(x)} ${Math.round(y)} ${control.getAttribute("href") ?? control.value ?? ""}`;
  };
  const before = new Set(controls().map(mark));
  change();
  for (const control of controls()) {
    if (!before.has(mark(control))) unsettled.set(control, Date.now());
  }
}

for (const kind of ["pointerdown", "pointermove", "keydown", "scroll"]) {
  addEventListener(kind, () => (lastUsed = Date.now()), { passive: true });
}
addEventListener("pointerdown", () => {
  release();
  released = new Promise((resolve) => (release = resolve));
  setTimeout(release, 3000); // a menu that opens can swallow the pointer's release
});
for (const kind of ["pointerup", "pointercancel"]) {
  addEventListener(kind, () => setTimeout(release, 100)); // after the click that follows
}
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest(CONTROLS);
    const isByPointer = event.detail > 0;
    if (isByPointer && Date.now() - (unsettled.get(control) ?? 0) < TAP_GUARD) {
      event.preventDefault();
      event.stopPropagation();
      dispatchEvent(new Event("tap-ignored"));
    }
  },
  { capture: true },
);
