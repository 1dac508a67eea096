// Keeps the solver's progress fresh without a reload, which would clear a chosen file.

const status = document.getElementById("solving");

while (status?.querySelector("progress")) {
  await new Promise((resume) => setTimeout(resume, 2000));
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) continue; // the server may be restarting
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("solving");
  if (fresh?.innerHTML !== status.innerHTML) status.replaceChildren(...(fresh?.childNodes ?? []));
}
