// For a page that keeps itself up to date: asking the server, and saying when that fails.

const GIVE_UP_AFTER = 10000;
const MISSES_TO_IGNORE = 1;
const TROUBLES = { 0: "logged-out", 403: "removed", 404: "gone" }; // 0 is a redirect

let misses = 0;
let lastHeard = new Date();

export function ask(address, options = {}) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), GIVE_UP_AFTER);
  return fetch(address, { redirect: "manual", signal: patience.signal, ...options });
}

export const troubleWith = (response) => (response.ok ? null : (TROUBLES[response.status] ?? "offline"));

// Null if the answer is some other page, such as the wifi's own sign-in.
export async function elementIn(response, id) {
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
}

// Shows the page's `data-trouble` notice of that kind, or none. Returns whether one is shown.
export function report(trouble) {
  misses = trouble ? misses + 1 : 0;
  if (!trouble) lastHeard = new Date();
  if (trouble === "offline" && misses <= MISSES_TO_IGNORE) return false;
  for (const notice of document.querySelectorAll("[data-trouble]")) {
    notice.hidden = notice.dataset.trouble !== trouble;
    const time = notice.querySelector("time");
    if (time) time.textContent = lastHeard.toLocaleTimeString([], { timeStyle: "short" });
  }
  return Boolean(trouble);
}
