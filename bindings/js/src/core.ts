/// <reference lib="esnext.disposable" preserve="true" />

// `affray/core`: all but the built-in games.

import { type Engine, engine, load } from "./engine.js";
import { AffrayError } from "./error.js";
import { Requests } from "./generated/requests.js";

export { AffrayError } from "./error.js";
export type * from "./generated/types.js";

/**
 * Loads the engine. In a browser, await it before the first `Session`; in Node the first `Session` loads it.
 *
 * @param source An address, a `Response`, the bytes or a `WebAssembly.Module`. Default: the package's own
 * `affray.wasm`, or one beside the bundle.
 */
export function init(source?: string | object): Promise<void> {
  return load(source);
}

const forgotten = new FinalizationRegistry<[Engine, bigint]>(([engine, handle]) => engine.close(handle));

/** A pack, and the battle or campaign that is being played with it. */
export class Session extends Requests {
  readonly #engine = engine();
  #handle = this.#engine.open();

  /** Opens one with no pack yet. */
  constructor() {
    super();
    forgotten.register(this, [this.#engine, this.#handle]);
  }

  /** An independent copy, dice included, to try moves on. */
  copy(): this {
    // It throws if this one is closed, or was lost with its engine.
    this.hello();
    const copy = new (this.constructor as new () => this)();
    copy.close();
    copy.#handle = this.#engine.copy(this.#handle);
    forgotten.register(copy, [copy.#engine, copy.#handle]);
    return copy;
  }

  /** Sends one request of the session protocol, as an object or as JSON text, and gives its result. */
  ask(request: object | string): unknown {
    return this.answer(request);
  }

  /** This session as the player of `team` may use it, or with `null` a spectator. */
  seat(team: string | null): Seat {
    // A team that was never filled in must not make it the host's.
    return new Seat((request) => this.answer(request, team ?? null));
  }

  /** Releases its memory now, and not when it is collected. What it has given stays valid. */
  close(): void {
    this.#engine.close(this.#handle);
  }

  /** Closes it at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.close();
  }

  /** As the host, or from the seat of a `team`. */
  protected answer(request: object | string, team?: string | null): unknown {
    const text = typeof request === "string" ? request : exactJson(request);
    const reply = JSON.parse(this.#engine.ask(this.#handle, text, team));
    if (!reply.ok) throw new AffrayError(reply.error);
    return reply.result;
  }
}

/** A session as one team's player, or a spectator, may use it. Anything else is refused or left out. */
class Seat extends Requests {
  readonly #answer: (request: object | string) => unknown;

  constructor(answer: (request: object | string) => unknown) {
    super();
    this.#answer = answer;
  }

  /** Sends one request, as an object or as the JSON text that the player sent, and gives its result. */
  ask(request: object | string): unknown {
    return this.#answer(request);
  }
}

export type { Seat };

/** `JSON.stringify` refuses a bigint, and would silently make `null` of NaN, and another seed of one that is too large. */
function exactJson(request: object): string {
  // A bigint travels as a text that no request can foresee, and then loses its quotes.
  let mark: string | undefined;
  const text = JSON.stringify(request, (key, value: unknown) => {
    if (typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
      throw new RangeError(`\`${key}\` is ${value}, which a number cannot hold exactly; a large seed can be a bigint`);
    }
    if (typeof value !== "bigint") return value;
    mark ??= `bigint${Math.random().toString(36).slice(2)}:`;
    return mark + value;
  });
  return mark ? text.replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1") : text;
}
