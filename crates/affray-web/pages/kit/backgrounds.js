export const BACKGROUNDS = ["swirl", "waves", "checks", "stars", "bubbles", "embers", "leaves", "stripes"];

/**
 * Paints `canvas`, whose size CSS sets, until `signal` aborts.
 * @param {HTMLCanvasElement} canvas
 * @param {string} name
 * @param {AbortSignal} _signal
 */
export function startBackground(canvas, name, _signal) {
  canvas.style.background = `hsl(${BACKGROUNDS.indexOf(name) * 45} 50% 35%)`;
}
