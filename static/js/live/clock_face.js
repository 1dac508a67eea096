// Draws the times that templates/live/clock_time.html leaves on the board and the wall.

import { minutesAndSeconds, secondsLeft } from "./clock.js";

export const WARNING_SECONDS = 120;

// Returns the seconds left, or null with no clock.
export function drawTimes(root) {
  let left = null;
  for (const time of root.querySelectorAll(".time[role=timer]")) {
    const { endsAt, secondsLeft: held } = time.dataset;
    left = secondsLeft({ paused: !endsAt, ends_at: Number(endsAt), seconds_left: Number(held) });
    const words = (left < 0 ? "+" : "") + minutesAndSeconds(left);
    if (time.textContent !== words) time.textContent = words;
  }
  root.classList.toggle("nearly-up", left !== null && left > 0 && left <= WARNING_SECONDS);
  root.classList.toggle("up", left !== null && left <= 0);
  return left;
}
