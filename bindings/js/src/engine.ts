// The WebAssembly module. It is the C library, and imports nothing.

import { AffrayError } from "./error.js";

interface Exports {
  memory: WebAssembly.Memory;
  affray_buffer_new(length: number): number;
  affray_buffer_free(buffer: number, length: number): void;
  affray_session_open(readsFiles: number): bigint;
  affray_session_copy(session: bigint): bigint;
  affray_session_close(session: bigint): number;
  affray_session_ask(session: bigint, request: number): number;
  affray_session_ask_as(session: bigint, team: number, request: number): number;
  affray_reply_json(reply: number): number;
  affray_reply_free(reply: number): void;
}

const LOST_NOW = { code: "internal_error", message: "the engine failed, and every open session is closed" };
const LOST_EARLIER = { code: "session_closed", message: "the session was closed when the engine failed" };

let compiled: WebAssembly.Module | undefined;
let running: Engine | undefined;

export async function load(source?: string | object): Promise<void> {
  if (running) return;
  const module = await compile(source ?? new URL("affray.wasm", import.meta.url));
  start(module, await WebAssembly.instantiate(module));
}

async function compile(source: string | object): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) return compile(await fetch(source));
  if (!(source instanceof Response)) return WebAssembly.compile(source as BufferSource);
  if (!source.ok) throw new Error(`cannot load ${source.url}: ${source.status} ${source.statusText}`);
  return WebAssembly.compile(await source.arrayBuffer());
}

export function start(module: WebAssembly.Module, instance = new WebAssembly.Instance(module)): Engine {
  compiled = module;
  running ??= new Engine(instance);
  return running;
}

export function engine(): Engine {
  if (!compiled) throw new Error("the engine is not loaded yet; `await init()` first");
  return running ?? start(compiled);
}

export class Engine {
  #exports: Exports | undefined;

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as unknown as Exports;
  }

  open(): bigint {
    return this.#call((exports) => exports.affray_session_open(0));
  }

  copy(session: bigint): bigint {
    return this.#call((exports) => exports.affray_session_copy(session));
  }

  close(session: bigint): void {
    this.#exports?.affray_session_close(session);
  }

  /** As the host, or from the seat of a `team`, which is `null` for a spectator. */
  ask(session: bigint, request: string, team?: string | null): string {
    // A NUL would end a text early, and in its place another control character is just as much refused.
    const texts = [request, team ?? ""].map((text) => `${text.replaceAll("\0", "\u0001")}\0`);
    const bytes = new TextEncoder().encode(texts.join(""));
    return this.#call((exports) => {
      // Addresses past 2 GiB come back negative, and any call may move the memory's buffer.
      const from = (address: number) => new Uint8Array(exports.memory.buffer, address >>> 0);
      const buffer = exports.affray_buffer_new(bytes.length);
      from(buffer).set(bytes);
      const reply =
        team === undefined
          ? exports.affray_session_ask(session, buffer)
          : exports.affray_session_ask_as(session, team === null ? 0 : buffer + bytes.indexOf(0) + 1, buffer);
      const json = from(exports.affray_reply_json(reply));
      const text = new TextDecoder().decode(json.subarray(0, json.indexOf(0)));
      exports.affray_reply_free(reply);
      exports.affray_buffer_free(buffer, bytes.length);
      return text;
    });
  }

  /** A module that has trapped, as when its memory runs out, may be in any state. Later sessions get a new one. */
  #call<T>(work: (exports: Exports) => T): T {
    if (!this.#exports) throw new AffrayError(LOST_EARLIER);
    try {
      return work(this.#exports);
    } catch (cause) {
      this.#exports = running = undefined;
      throw new AffrayError(LOST_NOW, { cause });
    }
  }
}
