// Which screen shows. A view has `draw`, and may have `round`, `stays`, `load` and `notice`.

import { el, patch } from "./dom.js";
import { night } from "./night.js";

const main = document.querySelector("main");
export const page = { view: null, choose: null, drawFrame: null };

const layout = () =>
  [...main.querySelectorAll("button")].map((key) => [key.getAttribute("aria-label") || key.textContent, key.offsetTop]).join();

export function draw(isNew) {
  const { view } = page;
  if (!(view && view.stays && view.stays())) page.view = page.choose();
  const [before, old, next] = [layout(), main.firstElementChild, page.view.draw()];
  page.drawFrame();
  isNew = isNew === true || old.dataset.screen !== next.dataset.screen;
  if (isNew) {
    old.replaceWith(next);
    (next.querySelector("input") || next.querySelector("h1")).focus();
  } else patch(old, next);
  if (isNew || (view && view.stays && view !== page.view) || layout() !== before) document.getElementById("shield").replaceWith(el("div", { id: "shield" }));
}

export const load = () => page.view.load && page.view.load();

export function go(view) {
  page.view = view;
  draw(true);
  load();
}

/** To wherever the table has got to. */
export const home = () => go(null);

/** A view's `stays`: for as long as this session is live, and beyond its end if `outlasts`. */
export function during(outlasts) {
  const { session } = night.state;
  return () => night.state.session === session || (outlasts && !night.state.session);
}
