// Opens a scorecard's row in place, to the deal and the results from that board's own page.
const card = document.querySelector("table.scorecard");
const PATIENCE = 15_000;
let styles;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const link = (href, textContent) => make("a", { href, textContent, className: "button small" });

function loadStyle(href) {
  return new Promise((resolve, reject) => {
    document.head.append(make("link", { rel: "stylesheet", href, onload: resolve, onerror: reject }));
  });
}

async function fetchBoard(address) {
  styles ??= Promise.all(card.dataset.styles.split(" ").map(loadStyle));
  const [response] = await Promise.all([fetch(address, { signal: AbortSignal.timeout(PATIENCE) }), styles]);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const view = page.querySelector(".board-view");
  if (!view) throw new Error(`No traveller at ${address}`);
  return view;
}

function notice(words, ...more) {
  const element = make("p", { className: "notice warning", role: "status", textContent: `${words} ` });
  element.append(...more);
  return element;
}

async function fill(cell, row, opener) {
  let view;
  try {
    view = await fetchBoard(opener.href);
  } catch {
    styles = undefined;
    const again = make("button", { className: "small", textContent: "Try again" });
    again.onclick = () => {
      opener.focus();
      fill(cell, row, opener);
    };
    cell.replaceChildren(notice("This board could not be fetched.", again));
    return;
  }
  const actions = make("p", { className: "actions" });
  const why = row.querySelector("a.why");
  if (why) actions.append(link(why.href, "Why this score?"));
  actions.append(link(opener.href, `Open board ${opener.textContent}`));
  const close = make("button", { className: "small", textContent: "Close" });
  close.onclick = () => {
    toggle(opener);
    opener.focus();
  };
  actions.append(close);
  cell.replaceChildren(view, actions);
  if (view.dataset.revision !== card.dataset.revision) {
    const reload = link(location.pathname, "Reload");
    cell.prepend(notice("The session has changed since this scorecard was opened.", reload));
  }
  document.dispatchEvent(new Event("clubscore:added"));
  showOwnLine(view);
}

function showOwnLine(view) {
  const own = [...view.querySelectorAll("[data-pair]")].find((each) => each.dataset.pair.split("-").includes(card.dataset.pair));
  if (!own) return;
  own.classList.add("this-pair");
  own.append(make("span", { className: "visually-hidden", textContent: " (this pair)" }));
  const frame = view.querySelector(".board-results"); // a long traveller scrolls inside it
  frame.scrollTop = own.getBoundingClientRect().top - frame.getBoundingClientRect().top - frame.clientHeight / 2;
}

function toggle(opener) {
  const row = opener.closest("tr");
  const id = `${row.id}-opened`;
  const wasOpen = opener.ariaExpanded === "true";
  opener.ariaExpanded = String(!wasOpen);
  if (wasOpen) return document.getElementById(id).remove();
  const panel = make("tr", { id, className: "opened" });
  const cell = panel.insertCell();
  cell.colSpan = 7;
  cell.append(make("p", { className: "quiet", role: "status", textContent: "Fetching the board…" }));
  (row.nextElementSibling?.matches(".note") ? row.nextElementSibling : row).after(panel);
  if (row.getBoundingClientRect().top > innerHeight / 3) row.scrollIntoView();
  fill(cell, row, opener);
}

function openFromStrip(event) {
  const row = document.querySelector(event.currentTarget.getAttribute("href"));
  const opener = row.querySelector(".row-link");
  if (opener.ariaExpanded === "false") toggle(opener);
}

for (const opener of document.querySelectorAll(".scorecard .row-link")) {
  opener.ariaExpanded = "false";
  opener.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return; // a new tab, say
    event.preventDefault();
    toggle(opener);
  });
}
for (const bar of document.querySelectorAll(".strip a")) bar.addEventListener("click", openFromStrip);
