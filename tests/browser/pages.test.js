// Every kind of page of the example site is accessible, fits the screen, and keeps to itself.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { BOX, newTab, open, policyViolations, texts } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site } from "./support/site.js";
import { TRACE } from "./support/traces.js";

const site = Site.example();
const host = await Host.of(site.out);
site.build("--base-url", host.url);

const PAGES = [
  "index.html",
  "ja/archive.html",
  "components/doris.html",
  "ja/browse.html",
  "actions.html",
  "ja/insights.html",
  "exceptions.html",
  "ja/alerts.html#HikariPoolExhausted",
  "no/such/page",
  "incidents/2025/export-memtracker-crash.html",
  "incidents/2025/jdbc-thread-pools.html",
  "incidents/2025/sharding-multi-statement.html",
  "incidents/2026/refund-connection-pool.html",
  "ja/search.html#q=メモリリーク zzz&severity=P1",
  `search.html#q=${encodeURIComponent(TRACE)}`,
];
const sidewaysScroll = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

async function assertSound(page) {
  await page.evaluate(axe.source);
  for (const [width, colorScheme, rules] of [
    [1280, "light"],
    [375, "dark"],
    // Nothing but colour differs from a view that has had every rule.
    [1280, "dark", ["color-contrast", "link-in-text-block"]],
    [375, "light", ["color-contrast", "link-in-text-block"]],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const options = { resultTypes: ["violations"], preload: false, runOnly: rules };
    const { violations } = await page.evaluate(
      async (options) => ({ violations: (await window.axe.run(options)).violations }),
      options,
    );
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    assert.deepEqual(found, [], `${width} px, ${colorScheme}`);
    assert.equal(await sidewaysScroll(page), 0, `${width} px`);
  }
}

for (const name of PAGES) {
  test(`${name.slice(0, 50)} passes axe, fits, obeys its policy and calls no third party`, async (t) => {
    const page = await newTab(t);
    const violations = policyViolations(page);
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(host.url + name);
    if (name.includes("search.html")) await page.waitForSelector("[data-filters] input");
    assert.deepEqual(violations, []);
    assert.deepEqual(
      requests.filter((address) => !address.startsWith(host.url) && !address.startsWith("data:")),
      [],
    );
    await assertSound(page);
  });
}

test("a failed search passes axe and fits", async (t) => {
  const broken = await Host.of(site.out, (name) => name.startsWith("search/") && { status: 404 });
  const page = await open(t, `${broken.url}search.html`);
  await page.waitForSelector("[role=alert]");
  await assertSound(page);
});

test("no write-up scrolls sideways on a phone", async (t) => {
  const page = await newTab(t, { viewport: { width: 375, height: 700 }, hasTouch: true });
  for (const name of readdirSync(join(site.out, "incidents"), { recursive: true }).filter((name) =>
    name.endsWith(".html"),
  )) {
    await page.goto(`${host.url}incidents/${name}`);
    assert.equal(await sidewaysScroll(page), 0, name);
  }
});

test("a printed report is black on white, with nothing to click and no line cut off", async (t) => {
  const page = await open(t, `${host.url}incidents/2025/jdbc-thread-pools.html`, {
    colorScheme: "dark",
    viewport: { width: 660, height: 900 },
  });
  await page.emulateMedia({ media: "print" });
  assert.equal(
    await page.$eval("h1", (heading) => getComputedStyle(heading).color),
    "rgb(0, 0, 0)",
  );
  assert.equal(await page.locator("nav:visible, button:visible, form:visible").count(), 0);
  assert.deepEqual(
    await page.$$eval(
      ".trace, pre, .table",
      (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length,
    ),
    0,
  );
});

test("without JavaScript, pages, menus and folds work, and search says what it needs", async (t) => {
  const page = await open(t, `${host.url}incidents/2025/export-memtracker-crash.html`, {
    javaScriptEnabled: false,
  });
  await page.locator(".t-fold summary").first().click();
  assert.ok(await page.getByText("SendToLog").first().isVisible());
  await page.click(".answer .kind");
  await page.click(".languages summary");
  await page.click(".languages [lang=ja]");
  await page.waitForURL(/ja\/symptoms/);
  assert.deepEqual(await texts(page, "h1"), ["クラッシュ"]);
  await page.fill(BOX, "quokka");
  await page.press(BOX, "Enter");
  await page.waitForURL(/search\.html/);
  assert.match(await page.innerText("main"), /検索には JavaScript が必要です/);
  assert.doesNotMatch(host.requests.join(), /quokka/);
});
