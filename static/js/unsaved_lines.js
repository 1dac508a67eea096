// Lines that the server has not taken are only on this device, so only a script can warn of them.

import { isUnsaved, storedEdits } from "./entry/unsaved.js";

const warning = document.getElementById("unsaved-lines");

function check() {
  try {
    warning.hidden = !storedEdits(localStorage, warning.querySelector("a").pathname).some(isUnsaved);
  } catch {
    // A browser that refuses storage has kept no lines.
  }
}

check();
addEventListener("pageshow", check);
addEventListener("storage", check);
