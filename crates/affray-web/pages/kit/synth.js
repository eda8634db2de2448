// The instruments: a note and a burst of noise.

/** @typedef {{at: number, seconds: number, volume: number}} Envelope `at` is on the audio context's clock. */

const SEMITONES = { C: -9, D: -7, E: -5, F: -4, G: -2, A: 0, B: 2 };

/** The frequency of a note written like `A4` or `F#5`. @param {string} note */
export function pitch(note) {
  const step = SEMITONES[/** @type {keyof typeof SEMITONES} */ (note[0])] + (note[1] === "#" ? 1 : 0);
  return 440 * 2 ** (step / 12 + Number(note.at(-1)) - 4);
}

/** @param {AudioNode} output @param {Envelope} envelope */
function fade(output, { at, seconds, volume }) {
  const node = new GainNode(output.context, { gain: 0 });
  node.gain.setValueAtTime(0, at);
  node.gain.linearRampToValueAtTime(volume, at + 0.006);
  node.gain.exponentialRampToValueAtTime(volume * 0.5, at + seconds * 0.7);
  node.gain.linearRampToValueAtTime(0, at + seconds);
  node.connect(output);
  return node;
}

/** @param {AudioNode} output @param {Envelope & {wave: OscillatorType, hertz: number, slideTo?: number}} note */
export function tone(output, { wave, hertz, slideTo, ...envelope }) {
  const source = new OscillatorNode(output.context, { type: wave, frequency: hertz });
  const end = envelope.at + envelope.seconds;
  if (slideTo) source.frequency.setValueAtTime(hertz, envelope.at).exponentialRampToValueAtTime(slideTo, end);
  source.connect(fade(output, envelope));
  source.start(envelope.at);
  source.stop(end);
}

/** @type {AudioBuffer | undefined} */
let hiss;

/** @param {AudioNode} output @param {Envelope & {hertz: number, slideTo?: number}} burst */
export function noise(output, { hertz, slideTo, ...envelope }) {
  if (!hiss) {
    hiss = new AudioBuffer({ length: 32_768, sampleRate: output.context.sampleRate });
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(output.context, { buffer: hiss, loop: true });
  const filter = new BiquadFilterNode(output.context, { type: "bandpass", frequency: hertz });
  const end = envelope.at + envelope.seconds;
  if (slideTo) filter.frequency.setValueAtTime(hertz, envelope.at).exponentialRampToValueAtTime(slideTo, end);
  source.connect(filter).connect(fade(output, envelope));
  source.start(envelope.at);
  source.stop(end);
}
