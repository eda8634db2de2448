// Waiting, writing durations, and time zones.

/**
 * @param {number} ms
 * @param {AbortSignal} [signal] Rejects the wait with its reason.
 * @returns {Promise<void>}
 */
export function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
  });
}

/** Repeats `task` until `signal` aborts. @param {number} ms @param {() => void} task @param {AbortSignal} signal */
export function every(ms, task, signal) {
  if (signal.aborted) return;
  const timer = setInterval(task, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** `2:05`, or `1:02:05` from an hour up. A begun second counts. @param {number} ms */
export function formatClock(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const pad = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  return minutes < 60 ? `${minutes}:${pad(seconds)}` : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}

/** Every zone with its label, and this one even if the browser lacks it.
 * @param {string} current @returns {[zone: string, label: string][]} */
export const timeZones = (current) =>
  [...new Set([current, "UTC", ...Intl.supportedValuesOf("timeZone")])]
    .sort()
    .map((zone) => [zone, zone.replaceAll("_", " ")]);
