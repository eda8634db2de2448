import { type Engine, engine } from "./engine.js";
import { Requests } from "./generated/requests.js";
import type { Diagnostic, Fault } from "./generated/types.js";

export { init, type Source } from "./engine.js";
export type * from "./generated/types.js";

/** The engine refused a request, and nothing has changed. The message is the engine's own. */
export class AffrayError extends Error {
  override name = "AffrayError";
  /** A name for the kind of error that never changes, such as `not_your_turn`. */
  readonly code: string;
  /** For content that was refused, each problem with its place. */
  readonly diagnostics: Diagnostic[];

  constructor(fault: Fault) {
    super(fault.message);
    this.code = fault.code;
    this.diagnostics = fault.diagnostics ?? [];
  }
}

const forgotten = new FinalizationRegistry<[Engine, bigint]>(([engine, handle]) => engine.close(handle));

/** A pack, and the battle or campaign that is being played with it. */
export class Session extends Requests {
  readonly #engine: Engine;
  readonly #handle: bigint;

  /** Opens one with no pack yet, or else an independent copy of `original`, dice included. */
  constructor(original?: Session) {
    super();
    this.#engine = original ? original.#engine : engine();
    this.#handle = original ? this.#engine.copy(original.#handle) : this.#engine.open();
    forgotten.register(this, [this.#engine, this.#handle]);
  }

  /** Sends one request of the session protocol, as an object or as JSON text, and gives its result. */
  ask(request: object | string): unknown {
    const text = typeof request === "string" ? request : JSON.stringify(request, exactly);
    const reply = JSON.parse(this.#engine.ask(this.#handle, text));
    if (!reply.ok) throw new AffrayError(reply.error);
    return reply.result;
  }

  /** Releases its memory now, and not when it is collected. What it has given stays valid. */
  close(): void {
    this.#engine.close(this.#handle);
  }
}

/** JSON would silently make `null` of NaN, and another seed of one that is too large. */
function exactly(key: string, value: unknown): unknown {
  if (typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
    throw new RangeError(`\`${key}\` is ${value}, which JavaScript cannot pass on exactly`);
  }
  return value;
}
