// Searching the example knowledge base.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BOX, newTab, open, paste, searchFor, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site } from "./support/site.js";

const site = Site.example().build();
const host = await Host.of(site.out);
const addresses = (page) =>
  page
    .locator("[data-hit] h2 a")
    .evaluateAll((links) => links.map((link) => link.origin + link.pathname));

for (const [query, name] of [
  ["MemTracker 析构", "export-memtracker-crash"],
  ["イベントループ", "fluentd-blocking-output"],
  ["hbase.hconnection.threads.max", "jdbc-thread-pools"],
  ["FE 启动流程", "fe-startup"],
  ["分库分表 okay", "sharding-multi-statement"],
]) {
  test(`${query} finds ${name}, and the same list as the terminal`, async (t) => {
    const page = await open(t, `${host.url}search.html?q=${encodeURIComponent(query)}`);
    await titles(page);
    const { hits } = JSON.parse(site.run("search", query, "--json", "--limit", "10"));
    assert.equal(hits[0].source, `2025/${name}.md`);
    // The page prefers the translation in the reader's language.
    const incident = (address) => address.replace(/(\.(ja|en|zh-Han[st]))?\.html$/, "");
    assert.deepEqual(
      (await addresses(page)).map(incident),
      hits.filter((hit) => !hit.loose).map((hit) => incident(host.url + hit.url)),
    );
    assert.equal(await page.inputValue(BOX), query);
  });
}

test("the list is busy until ten results are drawn with their snippets", async (t) => {
  const { promise: released, release } = gate();
  const slow = await Host.of(site.out, (name) => name.endsWith(".bin") && released);
  const page = await newTab(t);
  await page.goto(`${slow.url}search.html?q=的`, { waitUntil: "domcontentloaded" });
  assert.equal(await page.getAttribute("[data-results]", "aria-busy"), "true");
  const list = await page.evaluateHandle(() => ({
    whenDone: new Promise((resolve) => {
      const results = document.querySelector("[data-results]");
      const count = (selector) => results.querySelectorAll(selector).length;
      const look = () =>
        results.ariaBusy === "false" &&
        resolve([count("[data-hit]"), count(".snippet:not(:empty)")]);
      new MutationObserver(look).observe(results, { attributes: true });
    }),
  }));
  release();
  assert.deepEqual(await list.evaluate(({ whenDone }) => whenDone), [10, 10]);
});

test("a slow answer never replaces that of a later query", async (t) => {
  const slow = await Host.of(site.out);
  const page = await open(t, `${slow.url}search.html#q=イベントループ`);
  const expected = await titles(page);
  await page.waitForSelector("[data-filters] input");
  const { promise: released, release } = gate();
  slow.quirk = () => released;
  const request = page.waitForRequest(/\.bin/);
  await page.fill(BOX, "certificate expiry");
  const late = await request;
  assert.deepEqual(await searchFor(page, "イベントループ"), expected);
  release();
  await (await late.response()).finished();
  await page.waitForLoadState("networkidle");
  assert.deepEqual(await titles(page), expected);
});

for (const [kind, name, pattern] of [
  ["glog", "export-memtracker-crash", /^F0311[^]*?start_thread/m],
  ["Ruby", "fluentd-blocking-output", /(^.*\.rb:\d+:in .*\n)+/m],
]) {
  test(`a ${kind} trace with new addresses, lines and paths finds ${name}`, async (t) => {
    const [trace] = readFileSync(join(site.folder, `content/2025/${name}.md`), "utf8").match(
      pattern,
    );
    const page = await open(t, `${host.url}search.html`);
    await paste(
      page,
      trace
        .replace(/0x\w/g, "0x5")
        .replace(/:(\d+)/g, ":9$1")
        .replaceAll("/opt/", "/srv/"),
    );
    await titles(page);
    assert.equal((await addresses(page))[0], `${host.url}incidents/2025/${name}.html`);
    assert.notDeepEqual(await texts(page, "[data-hit]:first-child .shared-frames code"), []);
  });
}

function gate() {
  let release;
  const promise = new Promise((resolve) => (release = resolve));
  return { promise, release };
}
