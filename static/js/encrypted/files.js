// A file of the site, from the opaque one that the host has.
import { fetchIfThere } from "./key-file.js";
import { keyedHash, unseal } from "./keys.js";
import { ROOT } from "./scope.js";

/** @typedef {{body: Blob, headers: Headers}} PlainFile */

/** The host's rules for the site, which would be lost with its response. */
const KEPT_HEADERS = ["content-security-policy", "x-frame-options"];

/**
 * @param {import("./keys.js").Keys} keys
 * @param {string} path From the site's root, and not percent-encoded.
 * @param {string} version A query that gets past a cache, or nothing. The host sees only its hash.
 * @param {RequestCache} cache
 * @returns {Promise<PlainFile | "missing" | "damaged">}
 */
export async function readPlainFile(keys, path, version, cache) {
  const query = version && `?${await keyedHash(keys, path + version)}`;
  const address = `${ROOT}data/${await keyedHash(keys, path)}.bin${query}`;
  const response = await fetchIfThere(address, { cache });
  if (!response) return "missing";

  const file = await unseal(keys, path, await response.arrayBuffer()).catch(() => undefined);
  if (!file) {
    // A cache may have kept it from the middle of an upload.
    return cache === "reload" ? "damaged" : readPlainFile(keys, path, version, "reload");
  }

  const headers = new Headers({
    "content-type": file.type,
    "x-content-type-options": "nosniff",
    // A tab that shows an attachment asks the host for its icon, and would name the attachment.
    "referrer-policy": "no-referrer",
  });
  for (const name of KEPT_HEADERS) {
    const value = response.headers.get(name);
    if (value) headers.set(name, value);
  }
  return { body: file.body, headers };
}

/**
 * @param {PlainFile} file
 * @param {Request} request
 * @param {number} status
 */
export function responseOf({ body, headers }, request, status) {
  if (headers.get("content-type")?.startsWith("text/html")) {
    const script = `<script defer src="${ROOT.replaceAll("&", "&amp;")}js/zenrei-lock.js"></script>`;
    return new Response(new Blob([body, script]), { status, headers });
  }

  // A video cannot seek, and in Safari does not play, unless it gets the range that it asks for.
  const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get("range") ?? "");
  if (!range || Number(range[1]) >= body.size) return new Response(body, { status, headers });

  const first = Number(range[1]);
  const last = Math.min(range[2] ? Number(range[2]) : Infinity, body.size - 1);
  headers.set("content-range", `bytes ${first}-${last}/${body.size}`);
  return new Response(body.slice(first, last + 1), { status: 206, headers });
}
