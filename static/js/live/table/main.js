// The table's page.

import { drawFrame } from "./frame.js";
import { poll, sync } from "./link.js";
import { forgetOld, mayBeLost, waiting } from "./outbox.js";
import { choose } from "./rounds.js";
import { draw, page } from "./view.js";

const POLL_MS = 5000;

function catchUp() {
  if (waiting().length || !document.hidden) sync();
}

Object.assign(page, { choose, drawFrame });
forgetOld();
draw();
poll();
if (waiting().length) sync();
setInterval(catchUp, POLL_MS);
setInterval(drawFrame, 1000);
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);
addEventListener("storage", draw);
addEventListener("beforeunload", (event) => {
  if (mayBeLost()) event.returnValue = "Results are waiting.";
});
