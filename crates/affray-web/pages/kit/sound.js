// Plays effects and music. Silent until the first touch (browsers insist), while muted and while the page is hidden.

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { onPreferenceChange, preferences, setPreference } from "./preferences.js";
import { EFFECTS, FANFARE, once, playStep, TUNES } from "./score.js";

const LOOK_AHEAD_SECONDS = 0.3;

/** @type {AudioContext | undefined} */
let context;
/** @type {{name: keyof typeof TUNES, step: number, owner: AbortSignal} | undefined} */
let music;
let nextStepAt = 0;

const isSilent = () => preferences.isMuted || document.hidden;
const output = () => (isSilent() ? undefined : context?.destination);

function settle() {
  if (isSilent()) context?.suspend();
  else context?.resume();
}

function wake() {
  if (!context && !isSilent()) {
    context = new AudioContext();
    setInterval(scheduleMusic, 100);
  }
  settle();
}

function scheduleMusic() {
  const speakers = output();
  if (!speakers || !music || music.owner.aborted) return;
  const now = speakers.context.currentTime;
  const tune = TUNES[music.name];
  for (nextStepAt = Math.max(nextStepAt, now); nextStepAt < now + LOOK_AHEAD_SECONDS; nextStepAt += tune.stepSeconds) {
    playStep(speakers, tune, music.step++, nextStepAt);
  }
}

/** @param {keyof typeof EFFECTS} name */
export function playSound(name) {
  const speakers = output();
  if (speakers) EFFECTS[name](speakers, speakers.context.currentTime);
}

/**
 * Loops a tune until `signal` aborts or another is asked for. Asking for the last tune again carries on with it.
 * @param {keyof typeof TUNES} name
 * @param {AbortSignal} signal
 */
export function playMusic(name, signal) {
  music = { name, step: music?.name === name ? music.step : 0, owner: signal };
}

export function stopMusic() {
  music = undefined;
}

/** The music waits until it is over. */
export function playFanfare() {
  const speakers = output();
  if (!speakers) return;
  const now = speakers.context.currentTime;
  once(FANFARE)(speakers, now);
  nextStepAt = now + FANFARE.voices[0].steps.length * FANFARE.stepSeconds + 0.8;
}

/** A round button that turns all sound off and on. @param {AbortSignal} signal */
export function muteButton(signal) {
  const onclick = () => {
    setPreference("isMuted", !preferences.isMuted);
    wake();
  };
  const button = h("button", { class: "button round small", type: "button", "aria-label": "Mute", onclick });
  const draw = () => {
    button.setAttribute("aria-pressed", String(preferences.isMuted));
    fill(button, icon(preferences.isMuted ? "mute" : "sound"));
  };
  onPreferenceChange(draw, signal);
  draw();
  return button;
}

addEventListener("click", wake, { capture: true });
addEventListener("keydown", wake, { capture: true });
document.addEventListener("visibilitychange", settle);
onPreferenceChange(settle);
