// Reading the index's files, from a server or from disk.
import { element } from "../dom.js";
import { root, settings } from "./settings.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const GZIP_MAGIC = [0x1f, 0x8b];
/** A download fails once nothing has come for so long. A slow one may take any time. */
const MAX_SILENCE_MS = 8000;

/**
 * Each restarts the timer of a download. One may wait long behind the others, so any bytes restart all.
 * @type {Set<() => void>}
 */
const timerRestarts = new Set();

/** A failure that has a label of its own, such as `search.load_error`. */
export class SearchError extends Error {
  /**
   * @param {string} labelName
   * @param {string} detail Fills the label's `{detail}`.
   */
  constructor(labelName, detail = "") {
    super(detail);
    this.labelName = labelName;
  }
}

/**
 * @param {string} name Relative to the site's root.
 * @param {RequestCache} cache
 * @returns {Promise<Bytes>} Inflated, whether or not the host did that already.
 */
export async function readFile(name, cache = "default") {
  if (location.protocol === "file:" && !settings.offline) {
    throw new SearchError("search.needs_server");
  }

  try {
    const read = settings.offline ? readScript : readResponse;
    return await inflate(await read(root + name, cache));
  } catch (error) {
    if (error instanceof SearchError) throw error;
    const { message } = /** @type {Error} */ (error);
    throw new SearchError("search.load_error", `${name}: ${message}`);
  }
}

/**
 * @param {string} address
 * @param {RequestCache} cache
 * @returns {Promise<Bytes>}
 */
async function readResponse(address, cache) {
  const controller = new AbortController();
  let timer = 0;
  function restartTimer() {
    clearTimeout(timer);
    timer = window.setTimeout(() => controller.abort(), MAX_SILENCE_MS);
  }

  try {
    timerRestarts.add(restartTimer);
    restartTimer();
    const response = await fetch(address, { cache, signal: controller.signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);

    const watched = new TransformStream({
      transform(chunk, output) {
        for (const restart of timerRestarts) restart();
        output.enqueue(chunk);
      },
    });
    return await bytesOf(response.body?.pipeThrough(watched));
  } catch (error) {
    throw controller.signal.aborted ? new SearchError("search.timeout") : error;
  } finally {
    timerRestarts.delete(restartTimer);
    clearTimeout(timer);
  }
}

/**
 * A page opened from disk can read no file but a script. So an offline copy has `a.bin.js` for
 * `a.bin`, which leaves the bytes on its own element, in Base64.
 * @param {string} address
 * @returns {Promise<Bytes>}
 */
function readScript(address) {
  return new Promise((resolve, reject) => {
    // The suffix goes before any query: `manifest.bin.js?v=1`.
    const script = element("script", { src: address.replace(/\?|$/, ".js$&") });
    script.onload = () => {
      resolve(fromBase64(script.dataset.bytes ?? ""));
      script.remove();
    };
    script.onerror = () => reject(new Error("404"));
    document.head.append(script);
  });
}

/**
 * @param {Bytes} bytes
 * @returns {Promise<Bytes>} The same, unless they are gzipped.
 */
export async function inflate(bytes) {
  if (!GZIP_MAGIC.every((byte, index) => bytes[index] === byte)) return bytes;

  return bytesOf(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")));
}

/**
 * @param {ReadableStream | undefined} stream
 * @returns {Promise<Bytes>}
 */
export async function bytesOf(stream) {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {string} text
 * @returns {Bytes}
 */
export function fromBase64(text) {
  // `Uint8Array.from` takes several times as long, and the first search waits for this.
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
