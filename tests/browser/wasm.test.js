// The committed wasm modules are fresh, and small.
import assert from "node:assert/strict";
import { cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIGEST_FILE, sourcesDigest } from "../../scripts/wasm/digest.mjs";
import { RECIPE } from "../../scripts/wasm/recipe.mjs";
import { CHECKOUT, Site } from "./support/site.js";

/** In gzipped bytes. Every first search waits for the one, and every first paste for the other. */
const BUDGETS = { search: 44_300, trace: 65_000 };

test("the committed wasm was built from these sources", () => {
  assert.equal(
    readFileSync(DIGEST_FILE, "utf8").trim(),
    sourcesDigest().trim(),
    "static/wasm/ is stale: run `npm run wasm`",
  );
});

for (const module of RECIPE.modules) {
  test(`the ${module} module is within its budget`, () => {
    const { size } = statSync(join(CHECKOUT, `static/wasm/${module}.wasm.gz`));
    assert.ok(size <= BUDGETS[module], `${size} bytes, where ${BUDGETS[module]} are allowed`);
  });
}

/** The digest of a copy of the sources, in which one file is edited. */
function digestAfter(name, from, to) {
  const { folder } = new Site();
  for (const source of ["Cargo.toml", "Cargo.lock", "crates"]) {
    cpSync(join(CHECKOUT, source), join(folder, source), { recursive: true });
  }

  const text = readFileSync(join(folder, name), "utf8");
  assert.notEqual(text.replace(from, to), text, `${name} has ${from}`);
  writeFileSync(join(folder, name), text.replace(from, to));
  return sourcesDigest(folder);
}

const lockedVersion = (name) => new RegExp(`(?<=name = "${name}"\\s+version = ")`);

test("the digest covers sources, manifests, the profile and locked versions", () => {
  for (const [name, from, to] of [
    ["crates/script/src/lib.rs", "pub ", "pub(crate) "],
    ["crates/wasm/Cargo.toml", "disable-realloc-in-place", "counters"],
    ["Cargo.toml", 'opt-level = "z"', 'opt-level = "s"'],
    ["Cargo.toml", 'edition = "2024"', 'edition = "2021"'],
    ["Cargo.lock", lockedVersion("talc"), "9"],
    ["Cargo.lock", lockedVersion("lock_api"), "9"],
  ]) {
    assert.notEqual(digestAfter(name, from, to), sourcesDigest(), `${name}: ${from}`);
  }
});

test("the digest covers the toolchain and the flags", () => {
  for (const change of [{ toolchain: { rust: "2.0.0" } }, { wasmOptFlags: ["-O3"] }]) {
    assert.notEqual(sourcesDigest(CHECKOUT, { ...RECIPE, ...change }), sourcesDigest());
  }
});

test("the digest leaves out what only the program or the tests depend on", () => {
  for (const name of ["tantivy", "proptest"]) {
    assert.equal(digestAfter("Cargo.lock", lockedVersion(name), "9"), sourcesDigest(), name);
  }
});
