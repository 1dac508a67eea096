// For the scorer whose eyes are on the paper.

let speaker = null;

export function sound(seconds = 0.25) {
  if (!window.AudioContext) return;
  speaker ??= new AudioContext();
  if (speaker.state === "suspended") speaker.resume();
  const tone = new OscillatorNode(speaker, { frequency: 330 });
  tone.connect(new GainNode(speaker, { gain: 0.15 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + seconds);
}
