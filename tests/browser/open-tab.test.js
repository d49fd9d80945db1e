// A tab stays open while the network fails and the site is published again.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BOX, failure, newTab, searchFor, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const certificate = (fix) => writeUp({ title: "证书过期", fix }, "网关的证书过期了。");
const FILES = {
  "content/certificate.md": certificate("重启网关"),
  "content/disk.md": writeUp({ title: "磁盘写满", fix: "清理日志" }, "磁盘写满了。"),
};
const cacheable = (_, { status }) =>
  status === 200 && { headers: { "cache-control": "max-age=600" } };
const holdForever = () => new Promise(() => {});

/** The page's clock is the test's, so that no time-out is really waited for. */
async function searchOn(t, site, query) {
  const host = await Host.of(site.out, cacheable);
  const page = await newTab(t);
  await page.clock.install();
  await page.goto(`${host.url}search.html#q=${query}`);
  await titles(page);
  return { host, page };
}

/** Lets the page's time pass, a second at a time, until something is shown. */
async function passTimeUntil(page, selector) {
  for (let second = 0; second < 200 && !(await page.isVisible(selector)); second++) {
    await page.clock.runFor(1000);
  }
  await page.waitForSelector(selector);
}

for (const earlier of ["quokka", "磁盘"]) {
  test(`when the host holds requests, the answer to ${earlier} gives way to a wait and a time-out`, async (t) => {
    const { host, page } = await searchOn(t, new Site(FILES).build(), earlier);
    host.quirk = holdForever;
    await page.fill(BOX, "证书过期");

    await page.waitForSelector("[role=status]:has-text('正在搜索')");
    assert.equal(await page.locator("[data-hit], [data-verdict]").count(), 0);
    await passTimeUntil(page, "[role=alert]");
    assert.match(await failure(page), /站点没有响应/);

    host.quirk = undefined;
    await page.getByRole("button", { name: "重试" }).dispatchEvent("click");
    assert.deepEqual(await titles(page), ["证书过期"]);
  });
}

test("a file that waits behind others is no time-out, while those keep coming", async (t) => {
  const { host, page } = await searchOn(t, Site.example().build(), "quokka");
  const held = [];
  host.quirk = (name) => name.includes("terms/") && new Promise((send) => held.push(send));
  await page.fill(BOX, "数据库连接池耗尽 下单超时");
  while (held.length < 3) await sleep(20);

  for (const send of held.splice(0, 3)) {
    await page.clock.runFor(4000);
    const finished = page.waitForEvent("requestfinished", (sent) => sent.url().includes("terms/"));
    send();
    await finished;
    await page.evaluate(() => fetch("search.html").then((response) => response.text()));
  }
  assert.ok(await page.isHidden("[role=alert]"));

  host.quirk = undefined;
  for (const send of held) send();
  assert.match((await titles(page))[0], /连接池耗尽/);
});

test("when the network returns, the search ends by itself", async (t) => {
  const { host, page } = await searchOn(t, new Site(FILES).build(), "磁盘");
  host.quirk = holdForever;
  await page.fill(BOX, "证书过期");
  await passTimeUntil(page, "[role=alert]");

  host.quirk = undefined;
  await passTimeUntil(page, "[data-hit]:has-text('重启网关')");
  assert.ok(await page.isHidden("[role=alert]"));
});

test("a search finds what was added since the tab was opened", async (t) => {
  const site = new Site(FILES).build();
  const { page } = await searchOn(t, site, "quokka");
  site.write("content/new.md", writeUp({ title: "Quokka" }, "It ran out of memory.")).build();

  await page.keyboard.press("Enter");
  await page.waitForSelector("[data-hit]:has-text('Quokka')");
});

test("results on screen follow a correction and a new name, with no input", async (t) => {
  const site = new Site(FILES).build();
  const { page } = await searchOn(t, site, "证书");
  rmSync(join(site.folder, "content/certificate.md"));
  site.write("content/renamed.md", certificate("续签证书")).build();

  await passTimeUntil(page, "[data-hit]:has-text('续签证书')");
  await page.click("[data-hit] h2 a");
  await page.waitForURL(/renamed\.html/);
});

test("a page from the browser's cache moves to the new index", async (t) => {
  const site = new Site(FILES).build();
  const { host, page } = await searchOn(t, site, "证书");
  site.write("content/certificate.md", certificate("续签证书")).build();

  const later = await page.context().newPage();
  await later.goto(`${host.url}search.html#q=证书`);
  await later.waitForSelector("[data-hit]:has-text('续签证书')");
  assert.deepEqual(await searchFor(later, "磁盘"), ["磁盘写满"]);
});
