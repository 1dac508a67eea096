// Sends files, and imports them, one request at a time, so that a season's worth shows its progress.
const notice = document.getElementById("progress");
const [words, bar] = notice.children;

async function oneByOne(form, name, items, describe) {
  const shared = new FormData(form);
  shared.delete(name);
  document.querySelectorAll("button").forEach((button) => (button.disabled = true));
  Object.assign(bar, { max: items.length, value: 0 });
  notice.hidden = false;
  let imported = 0;
  for (const item of items) {
    words.textContent = `${describe(item)} (${bar.value + 1} of ${items.length})`;
    const body = new FormData();
    for (const [key, value] of [...shared, [name, item], ["more", "yes"]]) body.append(key, value);
    let response;
    try {
      response = await fetch(location.pathname, { method: "POST", body });
      imported += (await response.json()).imported;
    } catch {
      const cause = response?.status === 507 ? "the server’s disk is full" : "no answer, or your login has expired";
      words.textContent += ` stopped: ${cause}. Reload to see what is left.`;
      notice.classList.add("error");
      return null;
    }
    bar.value += 1;
  }
  return imported;
}

const send = document.getElementById("send");
send.files.addEventListener("change", () => send.files.files.length && send.requestSubmit());
send.addEventListener("submit", async (event) => {
  event.preventDefault();
  const sent = await oneByOne(send, "files", [...send.files.files], (file) => `Reading ${file.name}`);
  if (sent !== null) location.assign(location.pathname);
});

document.getElementById("import")?.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.submitter?.name === "discard") return;
  event.preventDefault();
  const ids = new FormData(form).getAll("upload");
  const imported = await oneByOne(form, "upload", ids, () => "Importing");
  if (imported === null) return;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "imported", value: imported }));
  form.submit();
});
