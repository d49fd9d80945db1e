// The language that a reader has chosen holds on every page, whatever the page is written in.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { BOX, newTab, open, policyViolations, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const TRACE = `java.lang.IllegalStateException: pool is closed
\tat com.shop.order.Pool.take(Pool.java:12)
\tat org.springframework.web.A.call(A.java:1)
\tat org.springframework.web.B.call(B.java:2)
\tat org.springframework.web.C.call(C.java:3)
\tat org.springframework.web.D.call(D.java:4)
\tat java.base/java.lang.Thread.run(Thread.java:833)`;

const files = {
  "zenrei.toml": `languages = ["zh-Hans", "ja", "en"]
title = { zh-Hans = "故障库", ja = "障害集", en = "Outages" }
base_url = "https://example.com/team/kb/"`,
  "locales/ja.toml": '[field]\nfix = "対処"',
  "content/pool.md": writeUp(
    {
      title: "连接池耗尽",
      lang: "zh-Hans",
      date: "2025-03-04 10:00",
      resolved: "2025-03-04 12:30",
      severity: "P1",
      components: ["mysql"],
      tags: ["大促"],
      symptom: { kind: "timeout", summary: "下单超时" },
      fix: "调大连接池",
      recurrence_of: "disk.md",
      actions: [{ task: "加告警", due: "2025-04-01" }],
    },
    `## 经过\n\n连接用完了。![](gone.png)\n\n## 日志\n\n\`\`\`\n${TRACE}\n\`\`\``,
  ),
  "content/disk.md": writeUp({ title: "磁盘写满", lang: "zh-Hans", date: "2024-01-02" }, "满了。"),
  "content/disk.ja.md": writeUp({ title: "ディスクフル" }, "inode を使い切った。"),
  "content/queue.md": writeUp(
    { title: "キューの滞留", lang: "ja", fix: "再起動した" },
    "止まった。",
  ),
};
const site = new Site(files).build();
const host = await Host.of(site.out);
const POOL = `${host.url}incidents/pool.html`;

/** The interface's language, once the page is shown. */
async function shownIn(page) {
  await page.waitForLoadState();
  await page.waitForFunction(() => getComputedStyle(document.documentElement).opacity === "1");
  return page.getAttribute("html", "lang");
}

async function follow(page, selector) {
  await Promise.all([page.waitForEvent("load"), page.click(selector)]);
  return shownIn(page);
}

async function choose(page, lang) {
  await page.click(".languages summary");
  return follow(page, `.languages a[lang=${lang}]`);
}

/** A tab that has been to a language's home page, and is now at `address`. */
async function comingFrom(t, home, address) {
  const page = await open(t, home);
  await page.goto(address);
  await shownIn(page);
  return page;
}

function languageOf(page, selector) {
  return page.$eval(selector, (part) => part.closest("[lang]").lang);
}

test("a Chinese write-up has a Japanese interface for a Japanese reader", async (t) => {
  const page = await open(t, host.url);
  const violations = policyViolations(page);
  await choose(page, "ja");
  assert.equal(await follow(page, "text=连接池耗尽"), "ja");

  assert.equal(page.url(), POOL);
  assert.equal(await page.title(), "连接池耗尽 · 障害集");
  assert.deepEqual(await texts(page, ".answer dt"), ["症状", "対処"]);
  assert.deepEqual(await texts(page, ".kind"), ["タイムアウト"]);
  assert.match(await page.innerText("article .meta"), /継続時間 2時間30分/);
  assert.deepEqual(await texts(page, ".timeline small"), ["", "2時間30分後"]);
  assert.deepEqual(await texts(page, ".overdue .badge"), ["期限超過"]);
  assert.match(await page.textContent(".t-fold > summary"), /^ライブラリのフレーム \d 件$/);
  assert.equal(await page.getAttribute(BOX, "placeholder"), "検索");

  await page.waitForSelector("[lang=ja]:text('画像を読み込めませんでした')");
  assert.equal(await page.textContent(".copy"), "コピー");
  await page.click(".copy");
  await page.waitForSelector("text=コピーしました");

  for (const part of ["title", "h1", ".finding", ".prose p", ".outline a", ".actions span"]) {
    assert.equal(await languageOf(page, part), "zh-Hans", part);
  }
  for (const part of [".top nav a", ".answer dt", ".kind", "time", ".copy", ".bottom a"]) {
    assert.equal(await languageOf(page, part), "ja", part);
  }
  assert.deepEqual(violations, []);
});

test("for an English reader, only the author's words are left in Chinese", async (t) => {
  const page = await comingFrom(t, `${host.url}en/`, POOL);
  const shown = await page.evaluate(() => {
    // The search engine's name must be the one in opensearch.xml, and is shown on no page.
    for (const part of document.querySelectorAll(".languages, link[rel=search]")) part.remove();
    const attributes = ["aria-label", "title", "placeholder"].flatMap((name) =>
      [...document.querySelectorAll(`[${name}]`)].map((part) => part.getAttribute(name)),
    );
    return [document.body.textContent, ...attributes].join(" ");
  });

  const authors = /连接池耗尽|大促|下单超时|调大连接池|加告警|经过|连接用完了|日志|磁盘写满/g;
  assert.equal(shown.replace(authors, "").match(/\p{sc=Han}+/gu), null);
});

test("its links lead to the reader's lists, search and translations", async (t) => {
  const page = await comingFrom(t, `${host.url}ja/`, POOL);
  const links = await page.$$eval(".brand, .top > nav a, .meta a, .kind, .chips a", (found) =>
    found.map((link) => link.href),
  );
  for (const link of links) {
    assert.ok(link.startsWith(`${host.url}ja/`), link);
    assert.ok((await page.request.get(link)).ok(), link);
  }
  assert.equal(await page.$eval("form", (form) => form.action), `${host.url}ja/search.html`);

  await follow(page, "main a:text('ディスクフル')");
  assert.equal(await page.textContent("h1"), "ディスクフル");
});

test("it holds on reload, in a new tab, on the 404 page and on the root search page", async (t) => {
  const page = await comingFrom(t, `${host.url}ja/search.html`, POOL);
  await page.reload();
  assert.equal(await shownIn(page), "ja");

  const tab = await page.context().newPage();
  await tab.goto(`${host.url}no/such/page.html`);
  assert.equal(await shownIn(tab), "ja");
  assert.equal(await tab.title(), "ページが見つかりません · 障害集");
  assert.equal(await tab.$eval("main a", (link) => link.href), `${host.url}ja/index.html`);
  assert.equal(await choose(tab, "en"), "en");

  await tab.goto(`${host.url}search.html#q=连接池`);
  assert.deepEqual(await titles(tab), ["连接池耗尽"]);
  assert.equal(await shownIn(tab), "en");
});

test("a bookmark of the site's root keeps the choice, and the menu changes it", async (t) => {
  const page = await open(t, `${host.url}ja/index.html`);
  await page.goto(host.url, { waitUntil: "commit" });
  await page.waitForURL(`${host.url}ja/index.html`);

  await page.click(".languages summary");
  await page.click('.languages a[lang="zh-Hans"]');
  await page.waitForURL(`${host.url}index.html`);
  await page.reload();
  assert.equal(await page.getAttribute("html", "lang"), "zh-Hans");
});

test("the menu of an untranslated write-up changes the interface, and stays there", async (t) => {
  const address = `${host.url}incidents/queue.html`;
  const page = await open(t, address);
  assert.equal(await shownIn(page), "ja");

  assert.equal(await choose(page, "zh-Hans"), "zh-Hans");
  assert.equal(page.url(), address);
  assert.equal(await languageOf(page, ".prose p"), "ja");
  assert.equal(await choose(page, "ja"), "ja");
  assert.deepEqual(await texts(page, ".answer .fix dt"), ["対処"]);
});

test("links carry the language with storage denied, and from disk", async (t) => {
  const onDisk = `${pathToFileURL(new Site(files).build("--offline").out)}/`;
  for (const [root, isDenied] of [
    [host.url, true],
    [onDisk, true],
    [onDisk, false],
  ]) {
    const page = await newTab(t);
    if (isDenied) {
      await page.context().addInitScript(() => {
        Object.defineProperty(window, "localStorage", {
          get() {
            throw new DOMException("denied", "SecurityError");
          },
        });
      });
    }

    await page.goto(`${root}ja/search.html#q=连接池`);
    assert.equal(await follow(page, "[data-hit] h2 a"), "ja");
    await page.reload();
    assert.equal(await shownIn(page), "ja");
    assert.equal(await choose(page, "en"), "en");
    assert.equal(await follow(page, "main a:text('磁盘写满')"), "en");
  }
});

test("two sites under one origin do not share a choice", async (t) => {
  const outer = new Site(files).build();
  cpSync(site.out, join(outer.out, "inner"), { recursive: true });
  const { url } = await Host.of(outer.out);

  const page = await comingFrom(t, `${url}inner/ja/`, `${url}incidents/pool.html`);
  assert.equal(await shownIn(page), "zh-Hans");
});

test("labels are fetched only for another language, and nothing is seen before them", async (t) => {
  let requests = 0;
  const { url } = await Host.of(site.out, async (name) => {
    if (!name.startsWith("js/labels-")) return;
    requests += 1;
    await sleep(300);
  });
  const page = await comingFrom(t, url, `${url}incidents/pool.html`);
  assert.equal(requests, 0);

  await page.goto(`${url}ja/`);
  await page.addInitScript(() => {
    window.seen = new Set();
    requestAnimationFrame(function look() {
      const label = document.querySelector(".kind");
      const isVisible = label && getComputedStyle(document.documentElement).opacity === "1";
      if (isVisible) window.seen.add(label.textContent);
      requestAnimationFrame(look);
    });
  });
  await page.goto(`${url}incidents/pool.html`);
  await page.waitForFunction(() => window.seen.has("タイムアウト"));
  assert.equal(await page.evaluate(() => window.seen.size), 1);
});

test("a page whose labels fail or never come is shown as it was built", async (t) => {
  for (const answer of [{ status: 500 }, new Promise(() => {})]) {
    const { url } = await Host.of(site.out, (name) => name.startsWith("js/labels-") && answer);
    const page = await open(t, `${url}ja/`);
    await page.goto(`${url}incidents/pool.html`, { waitUntil: "domcontentloaded" });
    await page.waitForFunction(() => document.documentElement.style.opacity === "");
    assert.equal(await page.getAttribute("html", "lang"), "zh-Hans");
  }
});

test("without JavaScript, the menu leads to a translation or else to a home page", async (t) => {
  const page = await open(t, POOL, { javaScriptEnabled: false });
  await page.click(".languages summary");
  await page.click(".languages [lang=ja]");
  assert.equal(page.url(), `${host.url}ja/index.html`);
});

test("a site of one language shows a write-up in another with its own interface", async (t) => {
  const { url } = await Host.of(
    new Site({ ...files, "zenrei.toml": 'languages = ["ja"]' }).build().out,
  );
  const page = await open(t, `${url}incidents/pool.html`);
  assert.equal(await shownIn(page), "ja");
  assert.equal(await page.locator(".languages").count(), 0);
});

test("what a site's own template has not marked keeps the page's language", async (t) => {
  const template = `{% extends "base.html" %}
{% block main %}<h1>{{ page.title }}</h1><p id="plain">{{ t.field.fix }}</p>
<p id="marked" data-label="field.fix">{{ t.field.fix }}</p>{% endblock %}`;
  const { url } = await Host.of(
    new Site({ ...files, "templates/incident.html": template }).build().out,
  );

  const page = await comingFrom(t, `${url}ja/`, `${url}incidents/pool.html`);
  assert.equal(await page.textContent("#marked"), "対処");
  assert.equal(await languageOf(page, "#plain"), "zh-Hans");
});
