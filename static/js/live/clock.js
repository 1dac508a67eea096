// The round clock by the server's time, since this device's own may be wrong.

let ahead = 0; // of this device, in milliseconds

export function noteServerTime(time) {
  if (Number(time)) ahead = Number(time) - Date.now();
}

// Below zero once the round has overrun.
export function secondsLeft(clock) {
  return clock.paused ? clock.seconds_left : Math.ceil((clock.ends_at - Date.now() - ahead) / 1000);
}

export function minutesAndSeconds(seconds) {
  const whole = Math.abs(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
