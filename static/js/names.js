// Type-ahead for names. The rest of a name appears once only one player fits; Enter moves on.
const boxes = [...document.querySelectorAll(".names input[list]")];
const players = [...document.querySelectorAll("#players option")].map((option) => option.value);
const form = document.querySelector("form.names");
const plain = (name) => name.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase();

function completion(typed) {
  const start = plain(typed);
  const taken = new Set(boxes.map((box) => box.value));
  const matches = players.filter((name) => !taken.has(name) && plain(name.slice(0, typed.length)) === start);
  // “Ann Lee” may be somebody's whole name, so it is never run on into “Ann Leeson”.
  const couldBeWhole = /\s\S{2}/.test(typed);
  return start.length > 1 && !couldBeWhole && !players.includes(typed) && matches.length === 1 ? matches[0] : null;
}

form?.addEventListener("input", (event) => {
  const box = event.target;
  form.dataset.unsaved = "yes";
  if (event.inputType !== "insertText" || box.selectionStart !== box.value.length) return;
  const [typed, name] = [box.value, completion(box.value)];
  if (name) {
    // What was typed stays as typed, in case this turns out to be somebody new.
    box.value = typed + name.slice(typed.length);
    box.setSelectionRange(typed.length, name.length);
  }
});

form?.addEventListener("focusout", ({ target: box }) => {
  if (!boxes.includes(box) || box.value === box.defaultValue) return;
  const typed = plain(box.value.trim());
  const whole = players.filter((name) => plain(name) === typed);
  const fits = whole.length ? whole : players.filter((name) => plain(name).split(" ").includes(typed));
  if (fits.length === 1) box.value = fits[0];
  box.parentNode.querySelector(".new")?.remove();
  if (!fits.length && /\p{L}/u.test(typed)) {
    box.after(Object.assign(document.createElement("span"), { className: "new help", textContent: "New player" }));
  }
});

form?.addEventListener("keydown", (event) => {
  const index = boxes.indexOf(event.target);
  if (event.key !== "Enter" || index < 0) return;
  event.preventDefault();
  (boxes[index + 1] ?? form.querySelector("button.primary")).focus();
});

addEventListener("submit", (event) => event.target === form && !event.defaultPrevented && delete form.dataset.unsaved);
addEventListener("beforeunload", (event) => form?.dataset.unsaved && event.preventDefault());
(boxes.find((box) => box.ariaInvalid) ?? boxes.find((box) => !box.value))?.focus();
