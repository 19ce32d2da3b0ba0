// Plays the tones of the device's buzzer.
const TONE_DURATION_S = 0.09;

let context;
let nextStartTime = 0;

// Browsers allow an AudioContext to start only during a user gesture.
export function enableAudio() {
  context ??= new AudioContext();
}

export function playTones(frequencies) {
  if (!context) return;
  for (const frequency of frequencies) {
    const oscillator = new OscillatorNode(context, { type: "square", frequency });
    oscillator.connect(new GainNode(context, { gain: 0.02 })).connect(context.destination);
    nextStartTime = Math.max(nextStartTime, context.currentTime);
    oscillator.start(nextStartTime);
    oscillator.stop(nextStartTime + TONE_DURATION_S * 0.8);
    nextStartTime += TONE_DURATION_S;
  }
}
