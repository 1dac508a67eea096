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
if (document.querySelector("tr.me")) document.querySelector("[data-jump]")?.removeAttribute("hidden");
document.querySelector("[data-jump]")?.addEventListener("click", () => {
  document.querySelector("tr.me a").focus();
  document.querySelector("tr.me").scrollIntoView({ block: "center" });
});
if (me && panel) showLatest(me).catch(() => {}); // with no network, the search box stays
