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

const NOT_FOUND = "cannot find affray.wasm; put it beside the bundle, or give `init` the bytes of `affray/affray.wasm`";

type Reader = (file: URL) => BufferSource | undefined;

let compiled: WebAssembly.Module | undefined;
let running: Engine | undefined;
let read: Reader | undefined;

/** For where files can be read at once, so that nothing needs to be awaited. */
export function readFilesWith(reader: Reader): void {
  read = reader;
}

/** Where the module may be, the likeliest first. */
function places(): URL[] {
  // A bundle that is no ES module does not know where it is.
  const script = import.meta.url;
  if (!script) return [];
  return [
    // This is both a path from here and one of the package's exports. Vite's dev server moves this file, which
    // breaks any path, but it finds the export.
    new URL("affray/affray.wasm", import.meta.url),
    // Through a variable, or bundlers would look for it while they build.
    new URL("affray.wasm", script),
  ];
}

function fromDisk(): WebAssembly.Module | undefined {
  if (!read) return undefined;
  for (const place of places()) {
    const bytes = read(place);
    if (bytes) return new WebAssembly.Module(bytes);
  }
}

async function fromServer(): Promise<WebAssembly.Module> {
  const failures: unknown[] = [];
  for (const place of places()) {
    try {
      return await compile(place);
    } catch (failure) {
      failures.push(failure);
    }
  }
  throw new AggregateError(failures, [NOT_FOUND, ...failures].join("\n"));
}

export async function load(source?: string | object): Promise<void> {
  if (running) return;
  // The disk comes first, since code that also runs in a browser may give an address that only a browser can fetch.
  const module = compiled ?? fromDisk() ?? (await (source ? compile(source) : fromServer()));
  start(module, await WebAssembly.instantiate(module));
}

async function compile(source: string | object): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) return compile(await fetch(source));
  if (!(source instanceof Response)) return WebAssembly.compile(source as BufferSource);
  if (!source.ok) throw new Error(`cannot load ${source.url}: ${source.status} ${source.statusText}`);
  return WebAssembly.compile(await source.arrayBuffer());
}

function start(module: WebAssembly.Module, instance = new WebAssembly.Instance(module)): Engine {
  compiled = module;
  running ??= new Engine(instance);
  return running;
}

export function engine(): Engine {
  compiled ??= fromDisk();
  if (!compiled) throw new Error(read ? NOT_FOUND : "the engine is not loaded yet; `await init()` first");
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
