// Every tune and effect, written out for the synthesiser.

import { noise, pitch, tone } from "./synth.js";

/** @typedef {{wave: OscillatorType | "drums", volume: number, steps: string[]}} Voice */
/** @typedef {{stepSeconds: number, voices: Voice[]}} Tune The first voice is the longest; shorter ones repeat. */
/** @typedef {(output: AudioNode, at: number) => void} Effect */

/**
 * @param {Voice["wave"]} wave
 * @param {number} volume
 * @param {string} text A word a step: a note, `-` to hold it or `.` to rest; drums are `kick`, `snare` and `hat`.
 * @returns {Voice}
 */
const voice = (wave, volume, text) => ({ wave, volume, steps: text.split(/[\s|]+/).filter(Boolean) });

/** @satisfies {Record<string, Tune>} */
export const TUNES = {
  battle: {
    stepSeconds: 0.21,
    voices: [
      voice(
        "square",
        0.035,
        `D5 . D5 F5 A5 - G5 F5 | E5 . C5 E5 G5 - - . | F5 . D5 F5 A#5 - A5 G5 | A5 - E5 - C#5 - A4 . |
         D5 . D5 F5 A5 - G5 F5 | E5 . G5 E5 C6 - - . | A#5 A5 G5 F5 E5 - C#5 E5 | D5 - - . A4 . C5 . |
         F5 - - A5 . F5 C5 . | E5 - - G5 . E5 C5 . | D5 F5 A#5 . D5 F5 A#5 . | C6 - A#5 - A5 - G5 . |
         A5 - - C6 . A5 F5 . | G5 - - A#5 . G5 D5 . | F5 . F5 G5 . G5 A5 . | E5 - C#5 - A4 B4 C#5 .`,
      ),
      voice(
        "triangle",
        0.13,
        `D3 . A3 D3 . D3 A3 . | C3 . G3 C3 . C3 G3 . | A#2 . F3 A#2 . A#2 F3 . | A2 . E3 A2 . A2 C#3 . |
         D3 . A3 D3 . D3 A3 . | C3 . G3 C3 . C3 G3 . | G2 . D3 G2 A2 . E3 A2 | D3 . A3 D3 . D3 E3 . |
         F3 . C3 F3 . F3 C3 . | C3 . G3 C3 . C3 G3 . | A#2 . F3 A#2 . A#2 F3 . | C3 . G3 C3 . C3 E3 . |
         F3 . C3 F3 . F3 C3 . | G2 . D3 G2 . G2 D3 . | A#2 . A#2 C3 . C3 D3 . | A2 . E3 A2 . A2 C#3 .`,
      ),
      voice("drums", 0.07, "kick hat snare hat kick kick snare hat"),
    ],
  },
  town: {
    stepSeconds: 0.27,
    voices: [
      voice(
        "triangle",
        0.09,
        `B4 - D5 G5 - D5 | E5 - G5 E5 - C5 | D5 - B4 G4 A4 B4 | A4 - - - . . |
         B4 - D5 G5 - B5 | A5 - G5 E5 - G5 | F#5 - E5 D5 E5 F#5 | G5 - - - . . |
         E5 . E5 B4 - E5 | G5 . G5 E5 - C5 | D5 . D5 B4 - G4 | A4 B4 C5 D5 - . |
         E5 . E5 G5 - B5 | C6 - B5 A5 - E5 | D5 - C5 A4 - F#4 | G4 - - - . .`,
      ),
      voice(
        "sine",
        0.1,
        `G3 D4 B3 G3 D4 B3 | C3 E4 G3 C3 E4 G3 | G3 D4 B3 G3 D4 B3 | D3 F#4 A3 D3 F#4 A3 |
         G3 D4 B3 G3 D4 B3 | C3 E4 G3 C3 E4 G3 | D3 F#4 A3 D3 F#4 A3 | G3 D4 B3 G3 - . |
         E3 G4 B3 E3 G4 B3 | C3 E4 G3 C3 E4 G3 | G3 D4 B3 G3 D4 B3 | D3 F#4 A3 D3 F#4 A3 |
         E3 G4 B3 E3 G4 B3 | A3 E4 C4 A3 E4 C4 | D3 F#4 A3 D3 C4 A3 | G3 D4 B3 G3 - .`,
      ),
    ],
  },
};

/** @type {Tune} */
export const FANFARE = {
  stepSeconds: 0.115,
  voices: [
    voice("square", 0.07, "G4 C5 E5 G5 - E5 A5 - F5 A5 - . B5 - G5 B5 - D6 C6 - - - - - - -"),
    voice("square", 0.04, "E4 G4 C5 E5 - C5 F5 - C5 F5 - . G5 - D5 G5 - B5 E5 - - - - - - -"),
    voice("triangle", 0.2, "C3 - - C3 - - F3 - - F3 - . G3 - - G2 - - C3 - - - - - - -"),
  ],
};

/** @param {AudioNode} output @param {Tune} tune @param {number} step @param {number} at */
export function playStep(output, { stepSeconds, voices }, step, at) {
  for (const { wave, volume, steps } of voices) {
    const index = step % steps.length;
    const word = steps[index];
    if (word === "." || word === "-") continue;
    if (wave !== "drums") {
      let held = 1;
      while (steps[index + held] === "-") held++;
      tone(output, { wave, hertz: pitch(word), at, seconds: held * stepSeconds * 0.95, volume });
    } else if (word === "kick") {
      tone(output, { wave: "sine", hertz: 150, slideTo: 45, at, seconds: 0.11, volume: volume * 2 });
    } else {
      noise(output, { hertz: word === "hat" ? 8000 : 1800, at, seconds: word === "hat" ? 0.03 : 0.09, volume });
    }
  }
}

/** @param {Tune} tune @returns {Effect} */
export const once = (tune) => (output, at) => {
  for (const step of tune.voices[0].steps.keys()) playStep(output, tune, step, at + step * tune.stepSeconds);
};

/** @param {OscillatorType} wave @param {number} stepSeconds @param {string} notes @param {number} [volume] */
const jingle = (wave, stepSeconds, notes, volume = wave === "square" ? 0.07 : 0.2) =>
  once({ stepSeconds, voices: [voice(wave, volume, notes)] });

/** A falling note under a crunch. @param {number} hertz @param {number} seconds @returns {Effect} */
const thump = (hertz, seconds) => (output, at) => {
  tone(output, { wave: "square", hertz, slideTo: 50, at, seconds, volume: 0.12 });
  noise(output, { hertz: hertz * 6, slideTo: 200, at, seconds, volume: 0.45 });
};

/** @satisfies {Record<string, Effect>} */
export const EFFECTS = {
  tap: jingle("triangle", 0.04, "A5 D6"),
  back: jingle("triangle", 0.05, "D5 A4"),
  type: jingle("square", 0.02, "E5", 0.018),
  tick: jingle("sine", 0.06, "B5"),
  success: jingle("triangle", 0.07, "C5 E5 G5 C6 -"),
  error: jingle("square", 0.1, "E3 . C3 -"),
  coin: jingle("square", 0.05, "G5 D6 G6 - -"),
  heal: jingle("sine", 0.08, "F5 A5 C6 G5 B5 D6 F6 - -"),
  appear: jingle("square", 0.06, "D4 G#4 D#4 A4 E4 A#4 F4 B4 - -"),
  warning: jingle("square", 0.08, "A4 D#4 A4 D#4 -"),
  defend: jingle("triangle", 0.05, "G4 D5 G5 D6 - -"),
  flee: jingle("square", 0.045, "C4 . G4 . D4 . A4 . E4 . B4 . E5 A5 E6"),
  levelUp: jingle("square", 0.07, "C5 E5 G5 D5 F#5 A5 E5 G#5 B5 E6 - - -"),
  defeat: jingle("triangle", 0.26, "A4 F4 G4 E4 F4 C#4 D4 - -"),
  hit: thump(520, 0.18),
  hurt: thump(190, 0.32),
  smash: (output, at) => {
    thump(420, 0.12)(output, at);
    thump(760, 0.5)(output, at + 0.11);
  },
  dodge: (output, at) => noise(output, { hertz: 500, slideTo: 5000, at, seconds: 0.25, volume: 0.4 }),
  collapse: (output, at) => {
    tone(output, { wave: "triangle", hertz: 900, slideTo: 70, at, seconds: 0.7, volume: 0.2 });
    noise(output, { hertz: 3000, slideTo: 150, at, seconds: 0.8, volume: 0.25 });
  },
};
