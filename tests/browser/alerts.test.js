// An alert's address, and the browser's own search box.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BOX, isInView, open, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const ODD_NAMES = ["磁盘 使用率, db1", "C++ crash", "CPU>90% & a=b #1", "<b>Bold</b>"];
const site = new Site({
  "zenrei.toml": 'title = "R&D <incidents> and notes"\nlanguages = ["zh-Hans", "ja"]\n',
  "content/disk.md": writeUp(
    { title: "磁盘写满", date: "2025-01-02", alerts: ["DiskFull", ...ODD_NAMES], fix: "清理日志" },
    "磁盘写满了。",
  ),
  "content/queue.md": writeUp({ title: "消息积压" }, "触发了 QueueTooLong 告警。"),
});
const host = await Host.of(site.out);
site.build("--base-url", host.url);

async function assertShows(page, name) {
  await page.waitForSelector(".alert:target");
  assert.deepEqual(await texts(page, ".alert:target h2 a"), [name]);
  assert.ok(await isInView(page.locator(".alert:target h2 a")), name);
}

test("an alert's address takes its name as a person or a template writes it", async (t) => {
  const fragments = [["diskfull", "DiskFull"]];
  for (const name of ODD_NAMES) {
    const formEncoded = String(new URLSearchParams({ q: name })).slice("q=".length);
    fragments.push([name, name], [encodeURIComponent(name), name], [formEncoded, name]);
  }

  const page = await open(t, "about:blank", { viewport: { width: 375, height: 400 } });
  for (const [fragment, name] of fragments) {
    await page.goto("about:blank");
    await page.goto(`${host.url}alerts.html#${fragment}`);
    await assertShows(page, name);
  }
});

test("an incident's links to its alerts need no script", async (t) => {
  const address = `${host.url}incidents/disk.html`;
  const page = await open(t, address, { javaScriptEnabled: false });
  for (const name of ODD_NAMES) {
    await page.goto(address);
    await page.getByRole("link", { name }).click();
    await assertShows(page, name);
  }
});

test("an alert that no incident names is searched for, and going back works", async (t) => {
  const page = await open(t, `${host.url}browse.html`);
  await page.goto(`${host.url}alerts.html#QueueTooLong`, { waitUntil: "commit" });
  assert.deepEqual(await titles(page), ["消息积压"]);

  await page.goBack();
  assert.equal(page.url(), `${host.url}browse.html`);
});

test("the skip link is no alert", async (t) => {
  const page = await open(t, `${host.url}alerts.html#zenrei-main`);
  assert.ok(await page.isVisible("main:target .alert >> nth=0"));
});

test("the reader's language holds", async (t) => {
  const page = await open(t, `${host.url}ja/index.html`);
  await page.goto(`${host.url}incidents/disk.html`);
  await page.waitForSelector(".fired :text('アラート')");
  assert.match(await page.getAttribute(".fired a", "href"), /\/ja\/alerts\.html#DiskFull$/);

  await page.goto(`${host.url}alerts.html#C%2B%2B+crash`, { waitUntil: "commit" });
  await page.waitForURL(/\/ja\/alerts\.html/);
  await assertShows(page, "C++ crash");

  await page.goto(`${host.url}alerts.html#QueueTooLong`, { waitUntil: "commit" });
  assert.deepEqual(await titles(page), ["消息积压"]);
  assert.equal(await page.getAttribute("html", "lang"), "ja");
});

test("OpenSearch leads to a search that no server sees", async (t) => {
  const page = await open(t, `${host.url}incidents/disk.html`);
  const engine = await page.locator("link[rel=search]").evaluate(async (link) => {
    const text = await (await fetch(link.href)).text();
    const description = new DOMParser().parseFromString(text, "text/xml");
    return {
      names: [link.title, description.querySelector("ShortName").textContent],
      template: description.querySelector("Url[type='text/html']").getAttribute("template"),
    };
  });
  assert.deepEqual(engine.names, ["R&D <incidents>", "R&D <incidents>"]);

  const terms = encodeURIComponent("积压");
  await page.goto(engine.template.replace("{searchTerms}", `${terms}+QueueTooLong`));
  assert.deepEqual(await titles(page), ["消息积压"]);
  assert.equal(await page.inputValue(BOX), "积压 QueueTooLong");
  assert.equal(await page.locator("link[rel=search]").count(), 0);
  assert.ok(!host.requests.join().includes(terms));
});
