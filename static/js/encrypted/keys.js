// The reading half of src/encryption, through WebCrypto.

/**
 * No key can be exported.
 * @typedef {{names: CryptoKey, content: CryptoKey, check: string}} Keys
 */

const ITERATIONS = 600000;
const ID_BYTES = 16;
export const NONCE_BYTES = 12;

/** @param {string} text */
function utf8(text) {
  return new TextEncoder().encode(text);
}

/** @param {ArrayBuffer} hash */
function idOf(hash) {
  const bytes = [...new Uint8Array(hash, 0, ID_BYTES)];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} passphrase As it was typed.
 * @param {string} salt
 * @returns {Promise<ArrayBuffer>} The secret that all keys come from.
 */
export async function stretch(passphrase, salt) {
  const typed = utf8(passphrase.normalize("NFKC").trim());
  const key = await crypto.subtle.importKey("raw", typed, "PBKDF2", false, ["deriveBits"]);
  const pbkdf2 = { name: "PBKDF2", hash: "SHA-256", salt: utf8(salt), iterations: ITERATIONS };
  return crypto.subtle.deriveBits(pbkdf2, key, 256);
}

/** @param {string} purpose */
function hkdf(purpose) {
  return { name: "HKDF", hash: "SHA-256", salt: utf8(""), info: utf8(`zenrei ${purpose}`) };
}

/**
 * @param {ArrayBuffer} secret
 * @returns {Promise<Keys>}
 */
export async function deriveKeys(secret) {
  const { subtle } = crypto;
  const key = await subtle.importKey("raw", secret, "HKDF", false, ["deriveKey", "deriveBits"]);
  const hmac = { name: "HMAC", hash: "SHA-256", length: 256 };
  const aes = { name: "AES-GCM", length: 256 };
  return {
    names: await subtle.deriveKey(hkdf("names"), key, hmac, false, ["sign"]),
    content: await subtle.deriveKey(hkdf("content"), key, aes, false, ["decrypt"]),
    check: idOf(await subtle.deriveBits(hkdf("check"), key, 256)),
  };
}

/**
 * @param {Keys} keys
 * @param {string} text
 */
export async function keyedHash(keys, text) {
  return idOf(await crypto.subtle.sign("HMAC", keys.names, utf8(text)));
}

/**
 * @param {Keys} keys
 * @param {string} path From the site's root.
 * @param {ArrayBuffer} sealed
 * @returns {Promise<{type: string, body: Blob}>} It rejects unless these are that file's bytes.
 */
export async function unseal(keys, path, sealed) {
  const gcm = { name: "AES-GCM", iv: sealed.slice(0, NONCE_BYTES), additionalData: utf8(path) };
  const envelope = await crypto.subtle.decrypt(gcm, keys.content, sealed.slice(NONCE_BYTES));

  const [isGzipped, typeLength] = new Uint8Array(envelope);
  const type = new TextDecoder().decode(new Uint8Array(envelope, 2, typeLength));
  const body = new Blob([new Uint8Array(envelope, 2 + typeLength)]);
  if (!isGzipped) return { type, body };

  const inflated = body.stream().pipeThrough(new DecompressionStream("gzip"));
  return { type, body: await new Response(inflated).blob() };
}
