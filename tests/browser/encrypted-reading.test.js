// Once it is unlocked, an encrypted site is the whole site.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { BOX, newTab, open, paste, policyViolations } from "./support/browser.js";
import { searchFor, texts, titles } from "./support/browser.js";
import { LOG, OTHER_PASSPHRASE, PAGE, complaint, deployed } from "./support/encrypted.js";
import { encrypt, unlock, unlocked } from "./support/encrypted.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";
import { TRACE } from "./support/traces.js";

const { host } = await deployed();

async function enter(t, address, options) {
  const page = await open(t, address, options);
  await unlock(page);
  return page;
}

test("a search finds a write-up, and opens it at the match", async (t) => {
  const page = await newTab(t);
  const violations = policyViolations(page);
  await page.goto(host.url);
  await unlock(page);
  assert.equal(await page.title(), "机密知识库");

  await page.fill(BOX, "证书");
  await page.keyboard.press("Enter");
  assert.deepEqual(await titles(page), ["网关证书过期"]);
  await page.click("[data-hit] h2 a");
  assert.equal(await page.textContent("article h1 mark"), "证书");
  assert.deepEqual(violations, []);
});

test("a pasted trace finds its write-up", async (t) => {
  const page = await enter(t, `${host.url}search.html`);
  await paste(page, TRACE);
  await page.waitForSelector(".shared-frames");
  assert.deepEqual(await titles(page), ["夜间结算失败"]);
});

test("a shared link opens at its section, with its picture and attachment", async (t) => {
  const section = `#${encodeURIComponent("原因")}`;
  const page = await enter(t, host.url + PAGE + section);
  assert.equal(page.url(), host.url + PAGE + section);
  assert.equal(await page.textContent("h1"), "网关证书过期");
  await page.waitForFunction(() => document.querySelector("article img").naturalWidth === 1);

  const address = await page.$eval("a[href$='.log']", (link) => link.href);
  const attachment = await page.evaluate(async (url) => (await fetch(url)).text(), address);
  assert.equal(attachment, LOG);
  await page.click("a[href$='.log']");
  assert.equal(await page.textContent("pre"), LOG);
});

test("a shared search runs, and an earlier address leads on", async (t) => {
  const page = await enter(t, `${host.url}search.html#q=${encodeURIComponent("结算")}`);
  assert.deepEqual(await titles(page), ["夜间结算失败"]);

  await page.goto(`${host.url}incidents/${encodeURIComponent("网关")}/old.html`);
  await page.waitForURL(host.url + PAGE);
});

test("an address without its ending works, and a wrong one gets the site's own page", async (t) => {
  const page = await enter(t, host.url);
  await page.goto(`${host.url}incidents/ledger`);
  assert.equal(await page.textContent("h1"), "夜间结算失败");

  const response = await page.goto(`${host.url}incidents/none.html`);
  assert.equal(response.status(), 404);
  assert.match(await page.title(), /机密知识库/);
});

test("once a reader is in, the host is told no path and no query", async (t) => {
  const page = await enter(t, host.url);
  host.requests.length = 0;

  await page.goto(`${host.url}search.html?q=handshake`);
  await titles(page);
  await page.goto(host.url + PAGE);
  await unlocked(page);
  const saving = page.waitForEvent("download");
  await page.click("a[href$='.log']", { modifiers: ["Alt"] });
  const saved = await saving;
  assert.equal(saved.suggestedFilename(), "gateway.log");
  assert.ok(readFileSync(await saved.path(), "utf8").endsWith(LOG));
  const attachment = await page.goto(await page.$eval("a[href$='.log']", (link) => link.href));
  assert.equal(attachment.headers()["referrer-policy"], "no-referrer");

  assert.ok(host.requests.length > 5);
  for (const request of host.requests) {
    assert.doesNotMatch(request, /handshake|search|incidents|tls|graph|gateway/);
  }
});

test("an open tab follows a new deployment, without the passphrase", async (t) => {
  const { site, host } = await deployed();
  const page = await enter(t, `${host.url}search.html`);
  assert.deepEqual(await searchFor(page, "证书"), ["网关证书过期"]);

  // As a pipeline does, from nothing.
  site.write("content/disk.md", writeUp({ title: "磁盘写满" }, "日志没有轮转。"));
  rmSync(site.out, { recursive: true });
  rmSync(join(site.folder, ".zenrei-cache"), { recursive: true });
  encrypt(site);

  assert.deepEqual(await searchFor(page, "结算"), ["夜间结算失败"]);
  await page.fill(BOX, "磁盘");
  await page.click("[data-hit] h2 a:has-text('磁盘写满')");
  await page.waitForURL(/disk\.html/);
  assert.equal(await page.textContent("h1"), "磁盘写满");
});

test("an open tab says when the passphrase has changed, and takes the new one", async (t) => {
  const { site, host } = await deployed();
  const page = await enter(t, `${host.url}search.html`);
  await searchFor(page, "证书");
  encrypt(site, OTHER_PASSPHRASE);

  // The reader comes back to the tab.
  await page
    .evaluate(() => dispatchEvent(new Event("focus")))
    .catch(() => "it has noticed already");
  assert.match(await complaint(page), /口令已更换/);
  await unlock(page, { passphrase: OTHER_PASSPHRASE });
  assert.deepEqual(await searchFor(page, "结算"), ["夜间结算失败"]);
});

test("a host that fails is said to", async (t) => {
  const { host } = await deployed();
  const page = await enter(t, host.url);
  host.quirk = () => ({ status: 503 });
  await page.goto(host.url + PAGE);
  assert.match(await page.textContent("body"), /站点没有响应/);
});

test("a site that is no longer encrypted opens for one who had unlocked it", async (t) => {
  const { site, host } = await deployed();
  const page = await enter(t, host.url);
  rmSync(site.out, { recursive: true });
  site.build("--no-encrypt");

  await page.goto(host.url + PAGE);
  await page.waitForFunction(() => document.querySelector("article img")?.naturalWidth === 1);
  assert.deepEqual(await texts(page, "[data-lock]"), []);
});

test("a damaged file is called damaged, whether it is a page or a part of one", async (t) => {
  const { site, host } = await deployed();
  const page = await enter(t, `${host.url}search.html`);
  await searchFor(page, "证书");

  for (const name of readdirSync(join(site.out, "data"))) {
    const file = join(site.out, "data", name);
    const bytes = readFileSync(file);
    bytes[bytes.length >> 1] ^= 1;
    writeFileSync(file, bytes);
  }

  await page.fill(BOX, "结算");
  assert.match(await page.textContent("[data-damaged]"), /已损坏/);
  await page.goto(host.url + PAGE);
  assert.match(await complaint(page), /已损坏/);
});

test("a first search costs at most 1.3 times the bytes of a plain site's", async (t) => {
  async function bytesOfSearch(site, prepare) {
    let bytes = 0;
    const host = await Host.of(site.out, (name, { body }) => {
      bytes += transferred(name, body);
    });
    const page = await open(t, `${host.url}search.html?q=${encodeURIComponent("连接池 超时")}`);
    await prepare?.(page);
    assert.notDeepEqual(await titles(page), []);
    return bytes;
  }

  const plain = await bytesOfSearch(Site.example().build());
  const encrypted = await bytesOfSearch(encrypt(Site.example()), unlock);
  t.diagnostic(`${encrypted} bytes encrypted, ${plain} plain`);
  assert.ok(encrypted <= 1.3 * plain, `${encrypted} against ${plain}`);
});

/** As from a host that compresses text. */
function transferred(name, body) {
  return /\.(html|css|js|json)$/.test(name) ? gzipSync(body).length : body.length;
}
