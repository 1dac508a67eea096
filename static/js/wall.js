// Keeps the wall display up to date, and turns its pages. It never reloads: a reload during a
// restart would leave the browser's error page on the wall.

import { ask, elementIn, report, troubleWith } from "./asking.js";
import { noteServerTime } from "./live/clock.js";
import { tick } from "./live/wall_clock.js";

const ASK_EVERY = 3000;
const TICK_EVERY = 250;
const TURN_EVERY = 12000;
const SMALLEST_NAMES = 0.65;

const pause = document.getElementById("pause");
const fullScreen = document.getElementById("full-screen");
const wall = () => document.getElementById("wall");
let screenShown = 0;
let paused = false;

function showScreen() {
  const screens = [...wall().querySelectorAll(".screen")];
  if (screenShown >= screens.length) screenShown = 0;
  screens.forEach((screen, index) => (screen.hidden = index !== screenShown));
  pause.hidden = screens.length < 2;
  document.getElementById("screen-number").textContent = pause.hidden
    ? ""
    : `Page ${screenShown + 1} of ${screens.length}`;
  screens[screenShown]?.querySelectorAll(".players span").forEach(shrinkToFit);
}

function shrinkToFit(names) {
  names.style.fontSize = "";
  const cell = names.parentElement;
  const room = cell.clientWidth - 2 * parseFloat(getComputedStyle(cell).paddingLeft);
  const scale = room / names.offsetWidth;
  if (scale < 1) names.style.fontSize = `${Math.max(SMALLEST_NAMES, scale * 0.97)}em`;
}

// The clock is the first screen, and stays there around the end of a round.
function keepTime() {
  if (tick(wall()) && screenShown) {
    screenShown = 0;
    showScreen();
  }
}

// Returns what is wrong, if anything.
async function refresh() {
  const response = await ask(`${location.pathname}?shown=${wall().dataset.revision}`);
  noteServerTime(response.headers.get("X-Server-Time"));
  if (response.status !== 200) return troubleWith(response);
  const ranking = await elementIn(response, "wall");
  if (!ranking) return "offline";
  if (wall().querySelector(".clock-screen") && !ranking.querySelector(".clock-screen")) screenShown = 0;
  wall().replaceWith(ranking);
  keepTime();
  showScreen();
  return null;
}

async function keepFresh() {
  report(await refresh().catch(() => "offline"));
  setTimeout(keepFresh, ASK_EVERY);
}

function keepAwake() {
  navigator.wakeLock?.request("screen").catch(() => {}); // a browser may say no
}

pause.addEventListener("click", () => {
  paused = !paused;
  pause.textContent = paused ? "Turn the pages" : "Keep this page";
});
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => {
  fullScreen.hidden = Boolean(document.fullscreenElement);
});
document.addEventListener("visibilitychange", keepAwake);
addEventListener("resize", showScreen);
document.fonts.ready.then(showScreen);

setInterval(() => {
  if (!paused) screenShown += 1;
  keepTime();
  showScreen();
}, TURN_EVERY);
setInterval(keepTime, TICK_EVERY);
noteServerTime(wall().dataset.now);
keepTime();
showScreen();
keepAwake();
setTimeout(keepFresh, ASK_EVERY);
