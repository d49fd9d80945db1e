// A site's own style sheets and scripts work as they were written.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { open, texts, titles } from "./support/browser.js";
import { Host, SUB_PATH } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";
import { fenced } from "./support/traces.js";

const INCIDENT = "incidents/a.html";
const TEAL = "rgb(0, 128, 128)";
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';

function siteWith(files) {
  const page = writeUp({ title: "Disk full", lang: "en" }, `## Cause\n\n${fenced("df -h")}`);
  return new Site({ "content/a.md": page, ...files });
}

async function visit(t, files, name = INCIDENT) {
  const host = await Host.of(siteWith(files).build().out);
  return { host, page: await open(t, host.url + name) };
}

function fromDisk(t, files, name) {
  return open(t, `${pathToFileURL(siteWith(files).build("--offline").out)}/${name}`);
}

function style(page, selector, property) {
  return page.$eval(selector, (part, property) => getComputedStyle(part)[property], property);
}

test("an import keeps its condition", async (t) => {
  const { page } = await visit(t, {
    "static/css/custom.css": '@import "./paper.css" print;',
    "static/css/paper.css": "h1 { color: teal }",
  });
  assert.notEqual(await style(page, "h1", "color"), TEAL);
  await page.emulateMedia({ media: "print" });
  assert.equal(await style(page, "h1", "color"), TEAL);
});

test("a url() is relative to the sheet that has it, at any depth", async (t) => {
  const { host, page } = await visit(t, {
    "static/css/custom.css": '@import "./brand/logo.css";\nh2 { background: url(near.svg) }',
    "static/css/brand/logo.css": "h1 { background: url(far.svg) }",
    "static/css/brand/far.svg": DOT,
    "static/css/near.svg": DOT,
  });
  assert.equal(await style(page, "h1", "backgroundImage"), `url("${host.url}css/brand/far.svg")`);
  assert.equal(await style(page, "h2", "backgroundImage"), `url("${host.url}css/near.svg")`);
});

test("a script can import over several lines, from its own files and the built-in ones", async (t) => {
  const { page } = await visit(t, {
    "static/js/site.js": `import {
        all,
        element as create,
      } from "./dom.js";
      import greeting from "./ours/greeting.js";
      all("h1")[0].append(create("output", {}, greeting));`,
    "static/js/ours/greeting.js": 'export default "hello";',
  });
  assert.equal(await page.textContent("h1 output"), "hello");
});

test("custom.css comes last on every page, though a template links only the assets", async (t) => {
  const files = {
    "static/css/custom.css": ".skip, a { color: teal }",
    "templates/base.html": `{% extends "zenrei/base.html" %}{% block assets %}
      <link rel="stylesheet" href="{{ root }}{{ assets["css/site.css"] }}">{% endblock %}`,
  };
  const { host, page } = await visit(t, files);
  for (const name of [INCIDENT, "index.html", "search.html"]) {
    await page.goto(host.url + name);
    assert.equal(await style(page, ".skip", "color"), TEAL, name);
    assert.equal(await style(page, ".top", "display"), "flex", name);
  }
  assert.equal(await style(await fromDisk(t, files, INCIDENT), ".skip", "color"), TEAL);
});

test("a site's sheet takes the place of the built-in part, between the others", async (t) => {
  const { page } = await visit(t, {
    "static/css/prose.css": ".top { display: grid }\nh1 { color: teal }",
  });
  assert.equal(await style(page, ".top", "display"), "grid");
  assert.equal(await style(page, ".code", "position"), "static");
  // print.css is a later part.
  await page.emulateMedia({ media: "print" });
  assert.equal(await style(page, ".top", "display"), "none");
});

test("a site's site.css can import built-in parts, and is followed by custom.css", async (t) => {
  const { page } = await visit(t, {
    "static/css/site.css": '@import "./base.css";\nh1 { color: red }',
    "static/css/custom.css": "h1 { color: teal }",
  });
  assert.equal(await style(page, ".top", "display"), "flex");
  assert.equal(await style(page, "h1", "color"), TEAL);
});

test("a script without imports runs before the page is ready, also from disk", async (t) => {
  const files = {
    "static/js/site.js": 'addEventListener("DOMContentLoaded", () => (document.title = "ours"));',
  };
  assert.equal(await (await visit(t, files)).page.title(), "ours");
  assert.equal(await (await fromDisk(t, files, INCIDENT)).title(), "ours");
});

test("a site's module replaces the built-in part, which still searches from disk", async (t) => {
  const files = {
    "static/js/search/results.js": `export const describe = () => ["ours"];
      export const drawHit = () => document.createElement("li");`,
  };
  const { page } = await visit(t, files, "search.html#q=disk");
  await titles(page);
  assert.deepEqual(await texts(page, "[role=status]"), ["ours"]);

  assert.deepEqual(await titles(await fromDisk(t, files, "search.html#q=disk")), ["Disk full"]);
});

test("a page's URLs change with the site's files, and with what they import", () => {
  const site = siteWith({});
  const seen = new Set();
  for (const [name, text] of [
    ["css/custom.css", '@import "./more.css";'],
    ["css/more.css", "h1 { color: red }"],
    ["css/more.css", "h1 { color: teal }"],
    ["js/highlights.js", "export function findWords() {}"],
    ["js/highlights.js", "export const findWords = () => {};"],
  ]) {
    site.write(`static/${name}`, text).build();
    const html = readFileSync(join(site.out, INCIDENT), "utf8");
    assert.ok(!seen.has(html), name);
    seen.add(html);
  }
});

test("a site with no such files has one sheet and one script for a page", async (t) => {
  const { host } = await visit(t, { "static/css/unused.css": "" });
  const paths = host.requests.map((request) => request.split("\n")[0].slice(SUB_PATH.length));
  assert.equal(paths.filter((path) => /^(css|js)\//.test(path)).length, 2);
  assert.equal(readdirSync(join(host.folder, "js")).length, 2);
});
