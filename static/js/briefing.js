// A phone's own Print is hard to find. Without scripts the button stays hidden.
const button = document.querySelector("#print-briefing");
if (button) {
  button.hidden = false;
  button.addEventListener("click", () => window.print());
}
