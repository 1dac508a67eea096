// Keeps typed names on this device until the server has them, whatever happens to the login or the network.

import { form, inputs, newcomerIn, onChange, put, savedName } from "./seats.js";

const notice = document.getElementById("kept-names");
const STORED_AS = `clubscore-names:${location.pathname}`;
const ACCEPTED = /^(Names saved|Nothing changed)/; // the server may tidy a name, so the boxes cannot tell
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** The draft holds, by box: what was `typed`, any tick for a `newcomer`, the saved name that it `was` typed over, when, and whether it was sent. */
function withDraft(use) {
  try {
    const draft = JSON.parse(localStorage.getItem(STORED_AS)) ?? {};
    use(draft);
    if (Object.keys(draft).length) localStorage.setItem(STORED_AS, JSON.stringify(draft));
    else localStorage.removeItem(STORED_AS);
  } catch {
    // A browser may refuse storage. The page still warns before it is left.
  }
}

function remember(box) {
  withDraft((draft) => {
    if (box.value === savedName(box)) delete draft[box.name];
    else draft[box.name] = { typed: box.value, newcomer: newcomerIn(box), was: savedName(box), at: Date.now() };
  });
}

function say(words, offersDiscard) {
  notice.querySelector("span").textContent = words;
  notice.querySelector("button").hidden = !offersDiscard;
  notice.hidden = false;
}

/** Someone else has named this seat since, so the scorer chooses. */
function offer(box, typed, newcomer) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: "Use mine" });
  const help = Object.assign(document.createElement("p"), { className: "help" });
  help.append(`This name was saved after you ${typed ? `typed “${typed}”` : "emptied the box"}. `, button);
  box.after(help);
  button.addEventListener("click", () => {
    put(box, typed, newcomer);
    box.focus();
  });
}

function restore(draft) {
  const wasSaved = [...document.querySelectorAll(".notice.success")].some((each) => ACCEPTED.test(each.textContent));
  for (const [name, { typed, newcomer, was, at, isSent }] of Object.entries(draft)) {
    const box = inputs.find((each) => each.name === name);
    if (!box || (isSent && wasSaved) || typed === savedName(box) || Date.now() - at > KEPT_MS) {
      delete draft[name];
    } else if (box.value !== typed) {
      if (box.value === was) put(box, typed, newcomer);
      else offer(box, typed, newcomer);
      say("Names typed on this device were not saved. They are back below: check them, and press Save names.", true);
    }
  }
}

withDraft(restore);

onChange(remember);

let isReachable = false;

// A laptop that is "offline" may still reach the server, as when it is the server, so try before saying so.
form.addEventListener("submit", async (event) => {
  if (event.defaultPrevented) return;
  withDraft((draft) => Object.values(draft).forEach((entry) => (entry.isSent = true)));
  if (navigator.onLine || isReachable) return;
  event.preventDefault();
  isReachable = await fetch(location.pathname, { method: "HEAD", redirect: "manual" }).then(() => true, () => false);
  if (isReachable) {
    form.requestSubmit(event.submitter);
    isReachable = false;
    return;
  }
  say("No connection, so the names are not saved. They stay here: press Save names when it is back.", false);
  notice.scrollIntoView({ block: "nearest" });
});

notice.querySelector("button").addEventListener("click", () => {
  withDraft((draft) => Object.keys(draft).forEach((name) => delete draft[name]));
  form.dispatchEvent(new Event("discarded"));
  location.assign(location.pathname);
});
