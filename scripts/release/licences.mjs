// Whether a crate's licence is one that a release may hold, and the texts that go with it.

import { readFileSync, readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { inflateSync } from "node:zlib";

/**
 * @typedef {object} Crate As `cargo metadata` gives it.
 * @property {string} id
 * @property {string} name
 * @property {string} version
 * @property {string[]} authors
 * @property {string | null} license
 * @property {string | null} repository
 * @property {string} manifest_path
 *
 * @typedef {{ origin: string, text: string }} Notice
 */

/** Matches `LICENSE-MIT`, `oniguruma/COPYING`, `THIRD_PARTY_NOTICES.md` and `.licenses/MIT`. */
const NOTICE_PATH = /licen[cs]e|copying|copyright|notice/i;
const NOT_A_NOTICE = /\.(rs|c|h|py|sh|js|json|toml|ya?ml)$|^(tests?|benches|examples)\//;

const ACCEPTED = read(new URL("accepted-licences.txt", import.meta.url))
  .split("\n")
  .filter((line) => line && !line.startsWith("#"));

/** @param {string | URL} path */
export function read(path) {
  return readFileSync(path, "utf8").replaceAll("\r\n", "\n").trim();
}

/** @param {string} expression Such as `(MIT OR Apache-2.0) AND Unicode-3.0`. */
export function isAccepted(expression) {
  const innermost = /\(([^()]*)\)/.exec(expression);
  if (innermost) {
    const standIn = isAccepted(innermost[1]) ? ACCEPTED[0] : "refused";
    return isAccepted(expression.replace(innermost[0], standIn));
  }

  // Older crates write `MIT/Apache-2.0`.
  return expression
    .split(/ OR |\//)
    .some((choice) => choice.split(" AND ").every((name) => ACCEPTED.includes(name.trim())));
}

/**
 * Every notice at any depth, so those of the C libraries and tables that a crate carries too.
 * @param {Crate} crate
 * @returns {Notice[]}
 */
export function noticesIn(crate) {
  const folder = dirname(crate.manifest_path);
  const notices = [];

  for (const file of filesBelow(folder)) {
    const path = relative(folder, file).replaceAll("\\", "/");
    if (NOTICE_PATH.test(path) && !NOT_A_NOTICE.test(path)) {
      notices.push({ origin: path, text: read(file) });
    }
  }

  if (crate.name === "two-face") {
    notices.push(...syntaxNotices(join(folder, "generated/acknowledgements_full.bin")));
  }
  return notices;
}

/**
 * For a crate that names its licence and leaves the text out.
 * @param {Crate} crate
 * @returns {Notice | undefined}
 */
export function standardNotice(crate) {
  const choices = (crate.license ?? "").split(/ OR |\//).map((name) => name.trim());

  if (choices.includes("MIT")) {
    const ours = read(new URL("../../LICENSE-MIT", import.meta.url));
    const terms = ours.slice(ours.indexOf("Permission is hereby granted"));
    const holders = crate.authors.join(", ") || `the authors of ${crate.name}`;
    return { origin: "MIT", text: `Copyright (c) ${holders}\n\n${terms}` };
  }
  if (choices.includes("Apache-2.0")) {
    return { origin: "Apache-2.0", text: read(new URL("../../LICENSE-APACHE", import.meta.url)) };
  }
  return undefined;
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function filesBelow(folder) {
  const files = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      files.push(...filesBelow(path));
    } else {
      files.push(path);
    }
  }
  return files.sort();
}

/**
 * two-face keeps the licences of its syntaxes in deflated bincode: a 64-bit count, then for each
 * a 32-bit kind, the text and its path. A string is a 64-bit length and its UTF-8.
 * @param {string} file
 * @returns {Notice[]}
 */
function syntaxNotices(file) {
  const KIND_BYTES = 4;
  const LENGTH_BYTES = 8;
  const bytes = inflateSync(readFileSync(file));
  let offset = 0;

  function nextLength() {
    const length = Number(bytes.readBigUInt64LE(offset));
    offset += LENGTH_BYTES;
    if (length === 0 || offset + length > bytes.length) {
      throw new Error(`${file} has changed its format`);
    }
    return length;
  }

  function nextString() {
    const length = nextLength();
    offset += length;
    return bytes.toString("utf8", offset - length, offset);
  }

  const notices = [];
  const count = nextLength();
  while (notices.length < count) {
    offset += KIND_BYTES;
    const text = nextString().replaceAll("\r\n", "\n").trim();
    notices.push({ origin: nextString(), text });
  }
  return notices;
}
