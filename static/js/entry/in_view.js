// Keeps the line being typed, with any question under it, between the board's heading and a
// phone's keyboard. A browser alone reveals only the field, and lets the heading slide away.

const MARGIN = 8;
const view = visualViewport;

export function followTheLine(list, heading) {
  const isZoomed = () => view.scale > 1.01; // then the reader chooses what is in view

  // A keyboard covers the page without shrinking it, so "the top" is that of the part still seen.
  function pinHeading() {
    heading.style.top = `${isZoomed() ? 0 : view.offsetTop}px`;
  }

  function reveal() {
    pinHeading();
    const row = list.querySelector(".line:focus-within");
    if (!row || isZoomed()) return;
    const { top, bottom } = row.getBoundingClientRect();
    const roomAbove = top - view.offsetTop - heading.offsetHeight;
    const covered = bottom + MARGIN - view.offsetTop - view.height;
    if (roomAbove < 0 || covered > 0) scrollBy(0, Math.min(roomAbove, Math.max(covered, 0)));
  }

  // After the browser's own scrolling, and after the key has drawn its line.
  const revealSoon = () => requestAnimationFrame(reveal);
  for (const event of ["focusin", "input"]) list.addEventListener(event, revealSoon);
  view.addEventListener("resize", revealSoon);
  view.addEventListener("scroll", pinHeading);
}
