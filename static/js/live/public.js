// Keeps the public live page up to date. It asks for the same page with no cookie, so that the
// server answers from its cache, and with a 304 while nothing has changed.
import { minutesAndSeconds, noteServerTime, secondsLeft } from "./clock.js";

const SECONDS_BETWEEN_LOOKS = 10;
const byId = (id) => document.getElementById(id);
let shown = null; // the ETag
let knowsTheTime = false;
let isLooking = false;

function showClock() {
  const clock = JSON.parse(byId("live-clock").textContent);
  const time = byId("live-time");
  time.hidden = !(clock && knowsTheTime);
  if (time.hidden) return;
  const seconds = secondsLeft(clock);
  const words = `${seconds < 0 ? "over" : "left"} in round ${clock.round}`;
  time.children[0].textContent = minutesAndSeconds(seconds);
  time.children[1].textContent = clock.paused ? `${words}, paused` : words;
  time.classList.toggle("over", seconds < 0);
}

async function refresh() {
  const options = { credentials: "omit", cache: "no-cache", signal: AbortSignal.timeout?.(20_000) };
  const response = await fetch(location.pathname, options);
  if (response.redirected) return location.replace(response.url);
  const hasEnded = response.status === 404;
  if (!(response.ok || hasEnded)) throw new Error(response.statusText);
  byId("live-ended").hidden = !hasEnded;
  byId("live").hidden = byId("live-chip").hidden = hasEnded;
  if (hasEnded) return;
  noteServerTime(response.headers.get("X-Server-Time"));
  knowsTheTime = true;
  if (shown === null || shown !== response.headers.get("ETag")) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    byId("live").replaceWith(page.getElementById("live"));
    shown = response.headers.get("ETag");
    document.dispatchEvent(new Event("clubscore:added"));
  }
  showClock();
}

async function look() {
  if (document.hidden || isLooking) return;
  isLooking = true;
  byId("live-offline").hidden = await refresh().then(() => true, () => false);
  isLooking = false;
}

look();
setInterval(look, SECONDS_BETWEEN_LOOKS * 1000);
setInterval(showClock, 500);
document.addEventListener("visibilitychange", look);
addEventListener("online", look);
