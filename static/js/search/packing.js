// A long paste, as gzip in Base64. Logs and traces shrink to about a tenth.
import { SearchError, bytesOf, fromBase64, inflate } from "./files.js";

/** Every browser opens an address of this length. */
const MAX_PACKED_LENGTH = 64000;
/** Stands in an address for a paste that it cannot hold, so that whoever opens it is told. */
export const LEFT_OUT = "-";

/**
 * @param {string} text
 * @returns {Promise<string>} `LEFT_OUT`, if it is still too long.
 */
export async function pack(text) {
  const bytes = await bytesOf(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")));
  // Base64 writes three bytes as four characters.
  if ((bytes.length / 3) * 4 > MAX_PACKED_LENGTH) return LEFT_OUT;
  return btoa(String.fromCharCode(...bytes));
}

/** @param {string} packed */
export async function unpack(packed) {
  try {
    if (packed.length > MAX_PACKED_LENGTH) throw new RangeError();
    return new TextDecoder().decode(await inflate(fromBase64(packed)));
  } catch {
    throw new SearchError("search.paste_lost");
  }
}
