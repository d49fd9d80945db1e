// The one file of an encrypted site that tells where it is, and how its keys are made.

/** @typedef {{format: number, salt: string, check: string}} KeyFile */

export const KEY_FILE = "zenrei-encrypted.json";

/**
 * Hosts say that a file is missing in several ways: 404, 403, or a page in its place.
 * @param {string} address
 * @param {RequestInit} options
 * @returns {Promise<Response | undefined>} It rejects if the host fails.
 */
export async function fetchIfThere(address, options) {
  const response = await fetch(address, options);
  if (response.status >= 500 || response.status === 429) throw new Error(`${response.status}`);

  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  return response.ok && !isPage ? response : undefined;
}

/**
 * @param {string} root With a slash at the end.
 * @returns {Promise<KeyFile | undefined>} Nothing, if no encrypted site is there.
 */
export async function readKeyFile(root) {
  const response = await fetchIfThere(root + KEY_FILE, { cache: "no-cache" });
  return response?.json();
}
