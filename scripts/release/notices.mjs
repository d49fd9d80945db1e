// Prints the third-party notices of a binary. Fails on a crate whose licence is missing or is not
// in accepted-licences.txt.
//
// Usage: node scripts/release/notices.mjs TARGET [CARGO_TOML]

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { isAccepted, noticesIn, read, standardNotice } from "./licences.mjs";

/** @typedef {import("./licences.mjs").Crate} Crate */

/** From Debian's and Ubuntu's musl package. */
const MUSL_NOTICE = "/usr/share/doc/musl/copyright";
const RULE = "=".repeat(80);

const INTRODUCTION = `Third-party software in zenrei

zenrei holds Rust's standard library (MIT OR Apache-2.0), and was built from the crates below,
with the C libraries and data that they carry. The source of each is unchanged, and is at
https://crates.io/crates/NAME/VERSION. The notices follow the list.`;

/**
 * What any crate of the workspace needs outside its tests. That takes in the WebAssembly modules
 * that the binary embeds, and build scripts and macros, whose output it holds.
 * @param {string} target
 * @param {string} manifest
 * @returns {Crate[]}
 */
function thirdPartyCrates(target, manifest) {
  const options = ["--locked", "--format-version=1", `--manifest-path=${manifest}`];
  const platforms = [target, "wasm32-unknown-unknown"].map((name) => `--filter-platform=${name}`);
  const json = execFileSync("cargo", ["metadata", ...options, ...platforms], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const { packages, resolve, workspace_members: members } = JSON.parse(json);

  const dependencies = new Map();
  for (const node of resolve.nodes) {
    dependencies.set(node.id, node.deps);
  }

  // The loop also visits what is added during it.
  const needed = new Set(members);
  for (const id of needed) {
    for (const dependency of dependencies.get(id)) {
      for (const { kind } of dependency.dep_kinds) {
        if (kind !== "dev") needed.add(dependency.pkg);
      }
    }
  }

  /** @type {Crate[]} */
  const crates = packages;
  return crates.filter((crate) => needed.has(crate.id) && !members.includes(crate.id));
}

/**
 * @param {Crate} crate
 * @returns {import("./licences.mjs").Notice[]}
 */
function noticesOf(crate) {
  if (!crate.license) {
    throw new Error("it names no licence");
  }
  if (!isAccepted(crate.license)) {
    throw new Error(`${crate.license} is not in accepted-licences.txt`);
  }

  // A notice in a subfolder is for something that the crate carries, and not for the crate.
  const notices = noticesIn(crate);
  if (notices.some((notice) => !notice.origin.includes("/"))) {
    return notices;
  }

  const standard = standardNotice(crate);
  if (standard) {
    notices.push(standard);
  }
  if (notices.length === 0) {
    throw new Error(`it lacks the text of ${crate.license}`);
  }
  return notices;
}

function main() {
  const ours = fileURLToPath(new URL("../../Cargo.toml", import.meta.url));
  const [target, manifest = ours] = process.argv.slice(2);

  const list = [];
  /** Many crates have the same text, which is printed once. @type {Map<string, string[]>} */
  const originsByText = new Map();
  if (target.endsWith("-musl")) {
    originsByText.set(read(MUSL_NOTICE), ["musl, the C library"]);
  }

  for (const crate of thirdPartyCrates(target, manifest)) {
    const name = `${crate.name} ${crate.version}`;
    list.push(`${name}: ${crate.license}`);
    try {
      for (const { origin, text } of noticesOf(crate)) {
        originsByText.set(text, [...(originsByText.get(text) ?? []), `${name}: ${origin}`]);
      }
    } catch (error) {
      console.error(`${name} cannot be released: ${/** @type {Error} */ (error).message}`);
      process.exitCode = 1;
    }
  }
  if (process.exitCode) return;

  const sections = [INTRODUCTION, list.join("\n")];
  for (const [text, origins] of originsByText) {
    sections.push([RULE, ...origins, RULE].join("\n"), text);
  }
  console.log(sections.join("\n\n"));
}

main();
