// Enter and the arrows move between the boxes. Enter in the last one saves.

const STEPS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };
const boxes = [...document.querySelectorAll(".handicaps input")];

boxes.forEach((box, index) => {
  box.addEventListener("keydown", (event) => {
    const next = boxes[index + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });
});
