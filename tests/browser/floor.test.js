// The built-in styles and scripts need nothing that the oldest supported browsers lack.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { FLOOR } from "./floor/data.js";
import { tooNewInScripts } from "./floor/scripts.js";
import { tooNewInStyles } from "./floor/styles.js";
import { CHECKOUT, Site } from "./support/site.js";

function builtIn(extension) {
  return ["static", "src/cli"].flatMap((top) => {
    const folder = join(CHECKOUT, top);
    const names = readdirSync(folder, { recursive: true });
    return names.filter((name) => name.endsWith(extension)).map((name) => join(folder, name));
  });
}

test("the styles work in the oldest browsers", () => {
  const found = [];
  for (const file of builtIn(".css")) {
    const places = tooNewInStyles(readFileSync(file, "utf8"));
    found.push(...places.map((place) => `${file}:${place}`));
  }
  assert.deepEqual(found, []);
});

test("the scripts work in the oldest browsers", () => {
  assert.deepEqual(tooNewInScripts(builtIn(".js")), []);
});

test("newer styles are noticed", () => {
  for (const sheet of [
    ":root { --text: light-dark(#000, #fff) }",
    "a { color: red; color: color-mix(in srgb, var(--text), red) }",
    "a:has(b) { color: red }",
    "a { b { color: red } }",
    "a { & b { color: red } }",
    "a { rotate: 45deg }",
    "a { user-select: none }",
    "a { width: 100cqi }",
    "a { grid-template-columns: subgrid }",
    "@media (width > 1px) {}",
    "@media not (min-width: 1px) {}",
    "@container (min-width: 1px) {}",
  ]) {
    assert.notDeepEqual(tooNewInStyles(sheet), [], sheet);
  }
});

test("newer scripts are noticed", () => {
  const lines = [
    'document.body.ariaBusy = "true";',
    "[2, 1].toSorted();",
    "AbortSignal.timeout(1);",
    "Promise.withResolvers();",
    "requestIdleCallback(() => {});",
    "new Highlight();",
    "document.body.checkVisibility();",
    '/** @type {Partial<HTMLElement>} */ const properties = { ariaLive: "polite" };',
  ];
  const site = new Site({ "new.js": lines.join("\n") });
  const found = tooNewInScripts([join(site.folder, "new.js")]);
  assert.equal(found.length, lines.length, found.join("\n"));
});

test("the README names the oldest browsers", () => {
  const { chrome, firefox, safari } = FLOOR;
  const readme = readFileSync(join(CHECKOUT, "README.md"), "utf8");
  assert.ok(readme.includes(`Chrome ${chrome}, Firefox ${firefox} and Safari ${safari}`));
});
