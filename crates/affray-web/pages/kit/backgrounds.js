// Slow, dark patterns for a bright sprite to stand in front of. Each frame is a function of the time alone.

import { isMotionReduced, onPreferenceChange } from "./preferences.js";

const FRAME_MS = 40;
const TURN = 2 * Math.PI;
/** The canvas's longer side in pixels, at most: the patterns are soft, and a phone's battery is small. */
const RESOLUTION = 900;

/** @typedef {(pen: CanvasRenderingContext2D, width: number, height: number, seconds: number) => void} Painter */

/** A number from 0 to 1 that looks random. @param {number} seed */
const scatter = (seed) => Math.abs(Math.sin(seed * 127.1 + 3) * 43_758.5) % 1;

/**
 * Things that drift across and come round again.
 * @param {number} count
 * @param {number} speed Pixels a second, downwards.
 * @param {(pen: CanvasRenderingContext2D, size: number, phase: number, index: number) => void} draw Around 0, 0.
 * @returns {Painter}
 */
const drifting = (count, speed, draw) => (pen, width, height, seconds) => {
  const span = height + 120;
  for (let index = 0; index < count * Math.max(1, width / height); index++) {
    const size = scatter(index + 0.3);
    const phase = seconds * (0.5 + size) + index;
    const y = (((index * 0.7549) % 1) * span + seconds * speed * (0.5 + size)) % span;
    pen.save();
    pen.translate(((index * 0.5698) % 1) * width + Math.sin(phase * 0.7) * 14, (y < 0 ? y + span : y) - 60);
    pen.beginPath();
    draw(pen, size, phase, index);
    pen.restore();
  }
};

/** @type {Record<string, {sky: [top: string, bottom: string], paint: Painter}>} */
const SCENES = {
  swirl: {
    sky: ["#45238c", "#a23fa8"],
    paint(pen, width, height, seconds) {
      const reach = Math.hypot(width, height) / 1.8;
      pen.translate(width / 2, height / 2);
      pen.rotate(seconds * 0.12);
      pen.fillStyle = "#ffc4f52b";
      for (let arm = 0; arm < 7; arm++) {
        pen.rotate(TURN / 7);
        pen.beginPath();
        for (let step = -48; step <= 48; step++) {
          const share = Math.abs(step) / 48;
          const angle = share * 3.2 + (step > 0 ? TURN / 14 : 0);
          pen.lineTo(Math.cos(angle) * share * reach, Math.sin(angle) * share * reach);
        }
        pen.fill();
      }
    },
  },
  waves: {
    sky: ["#2b9bc7", "#1c4f9e"],
    paint(pen, width, height, seconds) {
      pen.lineWidth = 30;
      for (let row = 0; row * 64 < height + 64; row++) {
        pen.strokeStyle = row % 2 ? "#b8f4ff30" : "#10307838";
        pen.beginPath();
        for (let x = -20; x < width + 30; x += 10) {
          pen.lineTo(x, row * 64 + Math.sin(x / 36 + row + seconds * (row % 2 ? 0.8 : -0.6)) * 13);
        }
        pen.stroke();
      }
    },
  },
  checks: {
    sky: ["#157f86", "#3a4aa6"],
    paint(pen, width, height, seconds) {
      const reach = Math.ceil(Math.hypot(width, height) / 128) + 2;
      pen.translate(width / 2, height / 2);
      pen.rotate(0.5 + Math.sin(seconds * 0.2) * 0.12);
      pen.fillStyle = "#c9fff029";
      pen.beginPath();
      for (let row = -reach; row < reach; row++) {
        for (let column = -reach + (row & 1); column < reach; column += 2) {
          const size = 56 + Math.sin(seconds + row * 0.6) * 6;
          roundedSquare(pen, column * 64 + ((seconds * 10) % 128), row * 64, size / 2);
        }
      }
      pen.fill();
    },
  },
  stars: {
    sky: ["#171650", "#5d3aa0"],
    paint: drifting(60, 6, (pen, size, phase, index) => {
      const radius = (3 + size ** 3 * 16) * (0.8 + Math.sin(phase * 1.5) * 0.2);
      pen.fillStyle = ["#ffe89ad0", "#ffffffa0", "#a8dcffb0"][index % 3];
      pen.moveTo(radius, 0);
      for (const [x, y] of [
        [0, 1],
        [-1, 0],
        [0, -1],
        [1, 0],
      ])
        pen.quadraticCurveTo(0, 0, x * radius, y * radius);
      pen.fill();
    }),
  },
  bubbles: {
    sky: ["#1aa6ad", "#1b5a9c"],
    paint: drifting(32, -22, (pen, size) => {
      const radius = 7 + size ** 2 * 36;
      pen.fillStyle = "#ffffff1c";
      pen.strokeStyle = "#d9fbff70";
      pen.lineWidth = 2.5;
      pen.arc(0, 0, radius, 0, TURN);
      pen.fill();
      pen.stroke();
      pen.beginPath();
      pen.arc(0, 0, radius * 0.68, 3.5, 4.5);
      pen.stroke();
    }),
  },
  embers: {
    sky: ["#3a1238", "#d8502c"],
    paint: drifting(48, -34, (pen, size, phase, index) => {
      const radius = 2 + size * 5 + Math.sin(phase * 2);
      pen.fillStyle = "#ff9a3c30";
      pen.arc(0, 0, radius * 2.6, 0, TURN);
      pen.fill();
      pen.beginPath();
      pen.fillStyle = index % 2 ? "#ffd25ee0" : "#ff9448e0";
      pen.arc(0, 0, radius, 0, TURN / 2);
      pen.lineTo(Math.sin(phase * 2) * 2, -radius * 2.2);
      pen.fill();
    }),
  },
  leaves: {
    sky: ["#17584c", "#4d9a45"],
    paint: drifting(34, 24, (pen, size, phase, index) => {
      const length = 12 + size * 18;
      pen.rotate(index + Math.sin(phase) * 0.7);
      pen.fillStyle = ["#b6ec6a80", "#ffd25e90", "#6fd69a70", "#ff9d5c90"][index % 4];
      pen.moveTo(-length, 0);
      pen.quadraticCurveTo(0, -length, length, 0);
      pen.quadraticCurveTo(0, length, -length, 0);
      pen.fill();
      pen.fillStyle = "#17584c70";
      pen.fillRect(-length * 1.25, -1, length * 1.9, 2);
    }),
  },
  stripes: {
    sky: ["#b5306f", "#e2733c"],
    paint(pen, width, height, seconds) {
      pen.transform(1, 0, -0.6, 1, ((seconds * 14) % 110) - 110, 0);
      pen.fillStyle = "#ffe9c92e";
      for (let x = 0; x < width + height + 110; x += 110) {
        pen.fillRect(x, 0, 44, height);
        pen.fillRect(x + 56, 0, 9, height);
      }
    },
  },
};

export const BACKGROUNDS = Object.keys(SCENES);

/**
 * Paints `canvas`, whose size CSS must set, until `signal` aborts. With reduced motion the picture stands still.
 * @param {HTMLCanvasElement} canvas
 * @param {string} name An unknown one gives the first.
 * @param {AbortSignal} signal
 */
export function startBackground(canvas, name, signal) {
  const { sky, paint } = SCENES[BACKGROUNDS.includes(name) ? name : BACKGROUNDS[0]];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.style.background = `linear-gradient(${sky.join()})`;
  let paintedAt = 0;
  let frame = 0;

  /** @param {number} now */
  function draw(now) {
    if (signal.aborted) return;
    if (!isMotionReduced()) frame = requestAnimationFrame(draw);
    if (now - paintedAt < FRAME_MS) return;
    paintedAt = now;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.save();
    paint(pen, canvas.width, canvas.height, isMotionReduced() ? 0 : now / 1000);
    pen.restore();
  }

  function restart() {
    const scale = Math.min(1, RESOLUTION / Math.max(canvas.clientWidth, canvas.clientHeight));
    canvas.width = Math.max(1, canvas.clientWidth * scale);
    canvas.height = Math.max(1, canvas.clientHeight * scale);
    cancelAnimationFrame(frame);
    paintedAt = -Infinity;
    draw(performance.now());
  }

  const resizes = new ResizeObserver(restart);
  resizes.observe(canvas);
  onPreferenceChange(restart, signal);
  signal.addEventListener("abort", () => resizes.disconnect());
}

/** `roundRect` came with iOS 16. @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} half */
function roundedSquare(pen, x, y, half) {
  pen.moveTo(x, y - half);
  pen.arcTo(x + half, y - half, x + half, y, 12);
  pen.arcTo(x + half, y + half, x, y + half, 12);
  pen.arcTo(x - half, y + half, x - half, y, 12);
  pen.arcTo(x - half, y - half, x, y - half, 12);
  pen.closePath();
}
