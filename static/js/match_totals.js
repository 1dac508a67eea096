// Enter goes to the next box, so that a round is typed on the number pad. After the last, it is on Save.

const form = document.getElementById("totals");

form?.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("input")) return;
  event.preventDefault();
  const stops = [...form.querySelectorAll("input:not([type=hidden]), button")];
  const endsTheList = target.name.endsWith("first-team") && !target.value;
  const next = stops.slice(stops.indexOf(target) + 1).find((stop) => !(endsTheList && stop.closest("table")));
  next.focus();
  next.select?.();
});
