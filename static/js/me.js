// Remembers on this device which player its owner is, marks them, and shows their latest result.
// So pages are the same for everybody. An element with `data-players="ID ID"` gets the class `me`,
// and the tag "You" goes into its `data-you`, which may name one player's id.
const club = document.body.dataset.club;
const key = `clubscore.me.${club}`;
const panel = document.getElementById("my-result");

function mark(id) {
  for (const element of document.querySelectorAll("[data-players]")) {
    if (!element.dataset.players.split(" ").includes(id) || element.matches(".me")) continue;
    element.classList.add("me");
    const slots = [element, ...element.querySelectorAll("[data-you]")];
    const slot = slots.find(({ dataset }) => dataset.you === "" || dataset.you === id);
    const className = slot ? "you" : "visually-hidden";
    const you = Object.assign(document.createElement("span"), { className, textContent: "You" });
    (slot ?? element.querySelector("th, td, a") ?? element).append(you);
  }
}

async function showLatest(id) {
  const response = await fetch(`${club}players/${id}/latest/`);
  if (response.status === 404) localStorage.removeItem(key);
  if (!response.ok) return;
  panel.innerHTML = await response.text();
  localStorage.setItem(key, panel.firstElementChild.dataset.player); // another id after a merge
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-remember], [data-forget]");
  if (!button) return;
  if (button.dataset.remember) localStorage.setItem(key, button.dataset.remember);
  else localStorage.removeItem(key);
  location.assign(club);
});

const me = localStorage.getItem(key);
for (const button of document.querySelectorAll("[data-remember]")) {
  button.hidden = button.dataset.remember === me;
}
if (me) mark(me);
document.addEventListener("clubscore:added", () => me && mark(me));
const jump = document.querySelector("[data-jump]");
const myRow = document.querySelector("tr.me");
const myPage = JSON.parse(jump?.dataset.jump || "{}")[me]; // a long ladder has several

function goToMyPlace() {
  if (myRow) {
    myRow.querySelector("a").focus();
    myRow.scrollIntoView({ block: "center" });
  } else {
    const query = new URLSearchParams(location.search);
    query.set("page", myPage);
    location.assign(`?${query}#me`);
  }
}

if (myRow || myPage) jump?.removeAttribute("hidden");
jump?.addEventListener("click", goToMyPlace);
if (myRow && location.hash === "#me") goToMyPlace();
if (me && panel) showLatest(me).catch(() => {}); // with no network, the search box stays
