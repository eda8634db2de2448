// One workbench in WebAssembly. Its first message is the compiled module, and each later one a request.

/** More often than this, progress would only keep the page busy. */
const PROGRESS_MS = 100;

/** @type {{memory: WebAssembly.Memory, make_room: (length: number) => number, answer: () => void}} */
let engine;
let toldAt = 0;

/** Addresses past 2 GiB come negative. @param {number} address @param {number} length */
const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);

/** @param {number} address @param {number} length */
function say(address, length) {
  const reply = JSON.parse(new TextDecoder().decode(bytesAt(address, length)));
  if (reply.progress && performance.now() - toldAt < PROGRESS_MS) return;
  toldAt = performance.now();
  postMessage(reply);
}

/** The zip library brings imports for encrypting, which reading a workbook never calls. @param {WebAssembly.Module} module */
function importsOf(module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const refuse = () => {
      throw new Error(`${name} was called`);
    };
    imports[from] = { ...imports[from], [name]: refuse };
  }
  return { ...imports, host: { say } };
}

addEventListener("message", ({ data }) => {
  try {
    if (typeof data !== "string") {
      engine = /** @type {any} */ (new WebAssembly.Instance(data, importsOf(data)).exports);
      return;
    }
    const request = new TextEncoder().encode(data);
    bytesAt(engine.make_room(request.length), request.length).set(request);
    engine.answer();
  } catch (cause) {
    const message = `The engine failed, perhaps for want of memory: ${cause}`;
    postMessage({ ok: false, error: { code: "internal_error", message } });
  }
});

export {};
