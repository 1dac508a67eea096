// Keeps the wall display up to date, and turns its pages. It never reloads: a reload during a
// restart would leave the browser's error page on the wall.

const ASK_EVERY = 3000;
const GIVE_UP_AFTER = 10000;
const TURN_EVERY = 12000;
const MISSES_TO_IGNORE = 1;
const SMALLEST_NAMES = 0.65;
const TROUBLES = { 0: "logged-out", 403: "removed", 404: "gone" }; // 0 is a redirect

const pause = document.getElementById("pause");
const fullScreen = document.getElementById("full-screen");
const wall = () => document.getElementById("wall");
let screenShown = 0;
let paused = false;
let misses = 0;
let lastHeard = new Date();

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

function showTrouble(kind) {
  for (const notice of document.querySelectorAll("[data-trouble]")) {
    notice.hidden = notice.dataset.trouble !== kind;
    const time = notice.querySelector("time");
    if (time) time.textContent = lastHeard.toLocaleTimeString([], { timeStyle: "short" });
  }
}

// Returns what is wrong, if anything.
async function refresh() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), GIVE_UP_AFTER);
  const address = `${location.pathname}?shown=${wall().dataset.revision}`;
  const response = await fetch(address, { redirect: "manual", signal: patience.signal });
  if (response.status === 204) return null;
  if (!response.ok) return TROUBLES[response.status] ?? "offline";
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const ranking = page.getElementById("wall");
  if (!ranking) return "offline"; // such as the wifi's own sign-in page
  wall().replaceWith(ranking);
  showScreen();
  return null;
}

async function keepFresh() {
  const trouble = await refresh().catch(() => "offline");
  misses = trouble ? misses + 1 : 0;
  if (!trouble) lastHeard = new Date();
  if (trouble !== "offline" || misses > MISSES_TO_IGNORE) showTrouble(trouble);
  setTimeout(keepFresh, ASK_EVERY);
}

function keepAwake() {
  navigator.wakeLock?.request("screen").catch(() => {}); // a browser may say no
}

pause.addEventListener("click", () => {
  paused = !paused;
  pause.textContent = paused ? "Resume" : "Pause";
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
  showScreen();
}, TURN_EVERY);
showScreen();
keepAwake();
setTimeout(keepFresh, ASK_EVERY);
