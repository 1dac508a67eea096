// A night with no movement is most often a Howell, where a number is one pair whichever way it sits.
const form = document.querySelector(".layout-form").closest("form");
const numberingWas = form.numbering.value;
const startedWithNone = form.movement.value === "none";
let numberingChosen = false;

form.addEventListener("change", ({ target }) => {
  numberingChosen ||= target.name === "numbering";
  if (target.name === "movement" && !numberingChosen && !startedWithNone) {
    form.numbering.value = target.value === "none" ? "shared" : numberingWas;
  }
});
