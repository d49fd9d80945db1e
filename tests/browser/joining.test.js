// The built-in files mean the same once they are joined. The joiner works line by line, so real
// parsers check it here: Chromium's for style sheets, and ESLint's for scripts.
// If one of these fails, see what src/pages/assets/join.rs understands.
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Linter } from "eslint";
import { open } from "./support/browser.js";
import { Host } from "./support/host.js";
import { CHECKOUT, Site, writeUp } from "./support/site.js";

const STATIC = join(CHECKOUT, "static");
const ENTRIES = ["site", "search", "language", "times", "redirect"];
const site = new Site({
  "zenrei.toml": 'languages = ["en", "ja"]',
  "content/a.md": writeUp({ title: "A", date: "2025-03-04 14:13", aliases: "old.md" }),
}).build();

/** The published name of an entry: `js/site-1a2b3c4d.js`. */
function joinedName(folder, stem) {
  const name = readdirSync(join(site.out, folder)).find((name) => name.startsWith(`${stem}-`));
  return `${folder}/${name}`;
}

/** Runs in the page. Gives each rule that takes effect, with imports in their places. */
async function rulesOf(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  await new Promise((resolve, reject) => {
    document.head.append(Object.assign(link, { onload: resolve, onerror: reject }));
  });

  function unfold(rule) {
    const isPlainImport = /^@import url\("[^"]+"\);$/.test(rule.cssText);
    if (isPlainImport) return [...rule.styleSheet.cssRules].flatMap(unfold);
    // A value with `var()` keeps the line breaks of its source.
    return rule.cssText.replace(/([,(])\s+/g, "$1").replace(/\n\s*/g, " ");
  }
  return [...link.sheet.cssRules].flatMap(unfold);
}

function parse(file, sourceType) {
  const linter = new Linter();
  const problems = linter.verify(readFileSync(file, "utf8"), { languageOptions: { sourceType } });
  assert.deepEqual(problems, [], file);
  return linter.getSourceCode();
}

/** A module and all that it imports, by path, in the order in which a browser runs them. */
function modulesOf(file, modules = new Map()) {
  const module = parse(file, "module");
  for (const { type, source } of module.ast.body) {
    if (type !== "ImportDeclaration") continue;
    const imported = join(dirname(file), source.value);
    if (!modules.has(imported)) modulesOf(imported, modules);
  }
  return modules.set(file, module);
}

/** The tokens of a module's statements, without its imports or the word `export`. */
function codeOf(module) {
  return module.ast.body
    .filter(({ type }) => type !== "ImportDeclaration")
    .flatMap((statement) => module.getTokens(statement.declaration ?? statement))
    .map(({ value }) => value);
}

for (const stem of ["site", "search"]) {
  test(`css/${stem}.css has the rules of its parts`, async (t) => {
    cpSync(join(STATIC, "css"), join(site.out, "parts"), { recursive: true });
    const { url } = await Host.of(site.out);
    const page = await open(t, url);

    const joined = await page.evaluate(rulesOf, url + joinedName("css", stem));
    assert.deepEqual(joined, await page.evaluate(rulesOf, `${url}parts/${stem}.css`));
    assert.ok(joined.includes("* { box-sizing: border-box; }"));
  });
}

for (const stem of ENTRIES) {
  test(`js/${stem}.js has the code of its parts`, () => {
    const modules = modulesOf(join(STATIC, `js/${stem}.js`));
    const script = parse(join(site.out, joinedName("js", stem)), "script");
    const [, ...statements] = script.ast.body[0].expression.callee.body.body;
    const tokens = statements.flatMap((statement) => script.getTokens(statement));

    assert.deepEqual(
      tokens.map(({ value }) => value),
      [...modules.values()].flatMap(codeOf),
    );
  });
}

for (const stem of [...ENTRIES, "encrypted/loader", "encrypted/worker", "encrypted/lock"]) {
  test(`the parts of js/${stem}.js can share one scope`, () => {
    const modules = modulesOf(join(STATIC, `js/${stem}.js`));
    const declaredIn = new Map();
    for (const [file, module] of modules) {
      const topLevel = module.scopeManager.scopes.find(({ type }) => type === "module");
      for (const { name, defs } of topLevel.variables) {
        const [{ type, node }] = defs;
        if (type === "ImportBinding") {
          assert.equal(node.imported?.name, name, `${file} renames an import`);
        } else {
          assert.equal(declaredIn.get(name), undefined, `${file} also declares ${name}`);
          declaredIn.set(name, file);
        }
      }
    }

    // One file's `function open` would hide the browser's from all the others.
    for (const [file, module] of modules) {
      const { references, childScopes } = module.scopeManager.globalScope;
      for (const { identifier } of [...references, ...childScopes[0].through]) {
        assert.equal(declaredIn.get(identifier.name), undefined, `${file}: ${identifier.name}`);
      }
    }
  });
}
