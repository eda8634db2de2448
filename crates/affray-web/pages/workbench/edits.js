// The numbers that have been changed in one game, with undo. The browser keeps them, and every tab sees the same.

/** @typedef {Record<string, string>} Values By path. */

const MOST_UNDOS = 100;

/** @param {string} game */
const keyOf = (game) => `affray-workbench ${game}`;

export class Edits {
  #key;
  /** `written` is what the files had. @type {{past: Values[], values: Values, future: Values[], written: Values}} */
  #history = { past: [], values: {}, future: [], written: {} };
  /** What made the latest change. @type {object | undefined} */
  #gesture;
  #onChange;
  /** False once the browser has refused to keep them. */
  areKept = true;

  /** @param {string} game @param {() => void} onChange @param {AbortSignal} signal */
  constructor(game, onChange, signal) {
    this.#key = keyOf(game);
    this.#onChange = onChange;
    this.#read();
    const follow = (/** @type {StorageEvent} */ { key }) => {
      if (key !== this.#key) return;
      this.#read();
      onChange();
    };
    addEventListener("storage", follow, { signal });
  }

  #read() {
    try {
      Object.assign(this.#history, JSON.parse(localStorage.getItem(this.#key) ?? "{}"));
    } catch {
      this.areKept = false;
    }
  }

  /** @param {Values[]} past @param {Values} values @param {Values[]} future @param {object} [gesture] */
  #become(past, values, future, gesture) {
    this.#gesture = gesture;
    this.#history = { ...this.#history, past: past.slice(-MOST_UNDOS), values, future };
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#history));
    } catch {
      this.areKept = false;
    }
    this.#onChange();
  }

  get values() {
    return this.#history.values;
  }

  get canUndo() {
    return this.#history.past.length > 0;
  }

  get canRedo() {
    return this.#history.future.length > 0;
  }

  /** @param {string} path @param {string | null} value `null` gives it back the files' own.
   * @param {string} [written] The files' own.
   * @param {object} [gesture] Changes in a row that have the same one are undone together. */
  set(path, value, written, gesture) {
    const { past, values } = this.#history;
    if (written) this.#history.written[path] = written;
    if ((values[path] ?? null) === value) return;
    const before = gesture && gesture === this.#gesture ? past : [...past, values];
    const { [path]: _, ...others } = values;
    this.#become(before, value === null ? others : { ...values, [path]: value }, [], gesture);
  }

  /** Drops each edit whose number has since been changed in the files. Gives the paths of those that lose by it.
   * @param {Values} now What the files have. */
  giveWayTo(now) {
    const { past, values, future, written } = this.#history;
    const changed = Object.keys(values).filter((path) => path in now && now[path] !== written[path]);
    const overruled = changed.filter((path) => now[path] !== values[path]);
    const left = Object.fromEntries(Object.entries(values).filter(([path]) => !changed.includes(path)));
    Object.assign(written, now);
    if (changed.length > 0) this.#become(overruled.length > 0 ? [...past, values] : past, left, future);
    return overruled;
  }

  clear() {
    this.#become([...this.#history.past, this.values], {}, []);
  }

  undo() {
    const { past, values, future } = this.#history;
    if (this.canUndo) this.#become(past.slice(0, -1), past[past.length - 1], [values, ...future]);
  }

  redo() {
    const { past, values, future } = this.#history;
    if (this.canRedo) this.#become([...past, values], future[0], future.slice(1));
  }
}

/** @param {string} game */
export function forgetEdits(game) {
  try {
    localStorage.removeItem(keyOf(game));
  } catch {
    // Storage is blocked, so there are none.
  }
}
