// Remembers on this device which player its owner is, marks them, and shows their latest result.
const club = document.body.dataset.club;
const key = `clubscore.me.${club}`;
const panel = document.getElementById("my-result");

function mark(id) {
  for (const element of document.querySelectorAll("[data-players]")) {
    if (!element.dataset.players.split(" ").includes(id) || element.matches(".me")) continue;
    element.classList.add("me");
    const you = Object.assign(document.createElement("span"), { className: "you", textContent: "You" });
    (element.querySelector(".names, .grow > a") ?? element.querySelector("a") ?? element).insertAdjacentElement(
      element.querySelector(".names") ? "afterbegin" : "afterend",
      you,
    );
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
