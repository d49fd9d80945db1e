// Where a result opens its page, and what is highlighted there.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isInView, newTab, open, paste, texts, titles } from "./support/browser.js";
import { Host, SUB_PATH } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";
import { LATER_TRACE, TRACE, fenced } from "./support/traces.js";

const FILLER = "值班同学逐项核对了监控面板上的各项指标。\n\n".repeat(60);
const SCREENS = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 667 } };
const OTHER_TRACE = TRACE.replace(/billing\.\w+/g, "mail.Sender");
const WRITE_UPS = {
  cache: writeUp(
    { title: "商品页变慢", fix: "合并回源请求" },
    `## 经过\n\n先看了网关。\n\n${FILLER}发布之后网关出现缓存击穿。\n\n${FILLER}` +
      `:::details 细节\n原来是 walrus 在捣乱。\n:::\n\n${FILLER}## 后续\n\n回源已经减少。\n\n${FILLER}`,
  ),
  phrases: writeUp(
    { title: "记录" },
    `${FILLER}先扩容，再限流。\n\n调大 **max** \`pool\` size 之后恢复。\n\n副本的心\n跳丢失。`,
  ),
  plain: writeUp(
    { title: "登录故障" },
    `今天早上用户反馈无法登录，页面报错 502。\n\n${fenced("check ok\n".repeat(80))}\n\n` +
      "原因是证书过期。解决方法是更换证书并重启服务。",
  ),
  wide: writeUp({ title: "下载" }, fenced(`${"retry ".repeat(60)}ocelot ${"wait ".repeat(60)}`)),
  ledger: writeUp(
    { title: "夜间结算失败" },
    [fenced(OTHER_TRACE), FILLER, fenced(TRACE), FILLER].join("\n\n"),
  ),
};
const site = new Site({ "zenrei.toml": 'languages = ["zh-Hans"]' });
for (const [name, text] of Object.entries(WRITE_UPS)) site.write(`content/${name}.md`, text);
const host = await Host.of(site.build().out);

async function search(t, query, options, { url } = host) {
  const page = await open(t, `${url}search.html#q=${encodeURIComponent(query)}`, options);
  await titles(page);
  return page;
}

async function openWithKeys(page) {
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(/incidents/);
}

async function follow(page, selector) {
  await page.locator(selector).first().click();
  await page.waitForURL(/incidents/);
}

function markIn(page, paragraph) {
  return page.locator(".prose p", { hasText: paragraph }).locator("mark").first();
}

for (const [screen, viewport] of Object.entries(SCREENS)) {
  test(`on a ${screen}, a result opens at the match that its snippet showed`, async (t) => {
    for (const link of [undefined, "[data-hit] h2 a", "[data-hit] .snippet"]) {
      const page = await search(t, "网关 缓存击穿", { viewport });
      await (link ? follow(page, link) : openWithKeys(page));
      assert.deepEqual(await texts(page, "mark"), ["网关", "网关", "缓存击穿"]);
      assert.ok(await isInView(markIn(page, "发布之后")));
    }
  });

  test(`on a ${screen}, a pasted trace opens at the shared frames, unfolded`, async (t) => {
    const page = await open(t, `${host.url}search.html`, { viewport });
    await paste(page, LATER_TRACE);
    await page.waitForSelector(".shared-frames");
    await openWithKeys(page);

    const trace = page.locator(".trace").last();
    assert.ok(await isInView(trace.locator("mark", { hasText: "append" })));
    assert.equal(await trace.locator(".t-fold[open] mark", { hasText: "runWorker" }).count(), 1);
    assert.equal(await page.locator(".trace").first().locator("mark").count(), 0);

    await page.locator(".copy").last().click();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${TRACE}\n`);
  });
}

test("the title opens the answer if the match is there, and the snippet its passage", async (t) => {
  const page = await search(t, "回源");
  await openWithKeys(page);
  assert.ok(await isInView(page.locator(".answer mark")));
  assert.equal(await page.evaluate(() => scrollY), 0);

  await page.goBack();
  await follow(page, "[data-hit] .snippet");
  assert.ok(await isInView(markIn(page, "已经减少")));
});

test("a match in a fold is shown, and a reload keeps the marks and the position", async (t) => {
  const page = await search(t, "walrus");
  await openWithKeys(page);
  assert.ok(await isInView(page.locator("details[open] mark")));

  await page.evaluate(() => scrollTo(0, 700));
  await page.reload();
  await page.waitForFunction(() => scrollY === 700);
  assert.deepEqual(await texts(page, "details[open] mark"), ["walrus"]);

  await page.click(".outline >> text=后续");
  assert.ok(await isInView(page.locator("h2:target")));
});

for (const [query, marks] of [
  ['"扩容，再限流"', ["扩容，再限流"]],
  ['"max pool size"', ["max", "pool", " size"]],
  ['"心跳丢失"', ["心", "\n跳丢失"]],
]) {
  test(`the phrase ${query} is highlighted in the result and on the page`, async (t) => {
    const page = await search(t, query);
    assert.equal(await page.locator(".snippet mark").count(), 1);
    await openWithKeys(page);
    assert.deepEqual(await texts(page, "mark"), marks);
    assert.ok(await isInView(page.locator("mark").first()));
  });
}

test("a match far along a line of code is scrolled to", async (t) => {
  const page = await search(t, "ocelot");
  await openWithKeys(page);
  assert.ok(await isInView(page.locator("pre mark")));
});

test("a link works in another browser and through a redirect, unseen by the host", async (t) => {
  const redirecting = await Host.of(site.out, (name) => {
    if (name === "incidents/cache.html") {
      return { status: 308, headers: { location: `${SUB_PATH}incidents/cache` } };
    }
    if (name === "incidents/cache") {
      return { status: 200, body: readFileSync(join(site.out, `${name}.html`)) };
    }
  });
  const results = await search(t, "walrus", {}, redirecting);
  const page = await open(t, await results.$eval("[data-hit] h2 a", (link) => link.href));

  assert.match(page.url(), /cache#/);
  assert.ok(await isInView(page.locator("mark")));
  assert.doesNotMatch(redirecting.requests.join(), /walrus/);
});

for (const address of ["search.html#q=登录故障", "archive.html", "incidents/plain.html"]) {
  test(`from ${address}, an excerpt opens its passage on a page with no headings`, async (t) => {
    const page = await open(t, host.url + address);
    await page.locator("blockquote", { hasText: "更换证书" }).last().locator(".place").click();
    assert.ok(await isInView(markIn(page, "更换证书")));
  });
}

test("an excerpt's link works a second time", async (t) => {
  const page = await open(t, `${host.url}incidents/plain.html`);
  for (let round = 0; round < 2; round++) {
    await page.locator(".place").last().click();
    assert.ok(await isInView(markIn(page, "更换证书")));
  }
  assert.equal(await page.locator("mark mark").count(), 0);
});

test("a link to a folded frame opens the fold, also after a reload", async (t) => {
  const address = `${host.url}incidents/ledger.html`;
  const page = await open(t, address);
  const id = await page.locator(".t-fold .t-frame").last().getAttribute("id");
  const frame = page.locator(`[id="${id}"]`);

  await page.goto(`${address}#${id}`);
  assert.ok(await isInView(frame));
  await page.reload();
  assert.ok(await isInView(frame));

  const tab = await open(t, page.url());
  assert.ok(await isInView(tab.locator(`[id="${id}"]`)));
});

test("a stale or odd fragment stays text, and falls back on the section", async (t) => {
  const page = await newTab(t);
  for (const fragment of ["%", "mark=&at=&frame=", "mark=(&mark=<img>&frame=[", "mark=%20"]) {
    await page.goto(`${host.url}incidents/cache.html#${fragment}`);
    assert.equal(await page.locator("mark, .prose img").count(), 0);
  }

  const stale = await open(t, `${host.url}incidents/cache.html#section=后续&at=删掉的句子`);
  assert.ok(await isInView(stale.locator("h2", { hasText: "后续" })));
});

test("a match at the end of a 5 MB page is reached, with a bounded number of marks", async (t) => {
  const line = "2025-03-04 10:05:00 INFO worker finished the batch and went back to the pool\n";
  const log = `${line.repeat(66_000)}2025-03-04 10:06:00 WARN worker met a narwhal\n${line}`;
  const large = new Site({ "content/log.md": writeUp({ title: "日志" }, fenced(log)) }).build();

  const page = await search(t, "worker narwhal", {}, await Host.of(large.out));
  await openWithKeys(page);
  assert.ok(await isInView(page.locator("mark", { hasText: "narwhal" })));
  assert.ok((await page.locator("mark").count()) <= 1001);
});
