// Calling a module of crates/wasm, which has the other side of this exchange.
import { SearchError } from "./files.js";

/** @import { Bytes } from "./files.js" */

/**
 * Calls an export with its arguments, and gives its reply.
 * @typedef {(name: string, ...values: (string | Uint8Array)[]) => string} Call
 */

/** @typedef {{memory: WebAssembly.Memory} & Record<string, (length?: number) => number>} Exports */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * @param {string} file
 * @param {Promise<Bytes>} bytes
 * @returns {Promise<Call>}
 */
export async function loadModule(file, bytes) {
  let reply = "";

  /**
   * What the module can call. Each is given a text in the module's memory.
   * @type {Record<string, (start: number, length: number) => void>}
   */
  const host = {
    reply(start, length) {
      reply = readText(wasm, start, length);
    },
    normalize(start, length) {
      send(wasm, normalize(readText(wasm, start, length)));
    },
  };
  const wasm = await instantiate(file, await bytes, { host });

  return (name, ...values) => {
    // The module takes its arguments off a stack.
    for (const value of values.reverse()) send(wasm, value);
    wasm[name]();
    return reply;
  };
}

/**
 * @param {string} file
 * @param {Bytes} bytes
 * @param {WebAssembly.Imports} imports
 */
async function instantiate(file, bytes, imports) {
  try {
    const { instance } = await WebAssembly.instantiate(bytes, imports);
    return /** @type {Exports} */ (instance.exports);
  } catch {
    if (typeof WebAssembly === "object" && !WebAssembly.validate(bytes)) {
      throw new SearchError("search.load_error", file);
    }
    // The file is sound, so the browser or the host's policy forbids wasm.
    throw new SearchError("search.wasm_error");
  }
}

/**
 * @param {Exports} wasm
 * @param {number} start
 * @param {number} length
 */
function readText(wasm, start, length) {
  return decoder.decode(new Uint8Array(wasm.memory.buffer, start, length));
}

/**
 * @param {Exports} wasm
 * @param {string | Uint8Array} value
 */
function send(wasm, value) {
  const bytes = typeof value === "string" ? encoder.encode(value) : value;
  // This may grow the memory, which replaces its buffer.
  const start = wasm.receive(bytes.length);
  new Uint8Array(wasm.memory.buffer).set(bytes, start);
}

/**
 * Done here since Unicode's tables would double the module. ASCII keeps its case, by which the
 * module splits `camelCase`.
 * @param {string} text
 */
function normalize(text) {
  return text.normalize("NFKC").replace(/\P{ASCII}/gu, (ch) => ch.toLowerCase());
}
