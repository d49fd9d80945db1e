// Language decides labels and fonts, never what can be found.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BOX, open, searchFor, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const files = {
  "zenrei.toml": 'languages = ["zh-Hans", "ja", "zh-Hant", "en"]',
  "content/backbone.md": writeUp(
    { title: "骨干线路过载", lang: "zh-Hans", symptom: "见正文" },
    "直接原因是骨干线路过载，Kafka 也受影响。",
  ),
  "content/consumer.md": writeUp(
    { title: "記録その一", lang: "ja" },
    "Kafkaのコンシューマが止まり、ログに `java.net.SocketTimeoutException` が並んだ。",
  ),
  "content/disk.md": writeUp({ title: "磁盘写满", lang: "zh-Hans" }, "inode 用完了。"),
  "content/disk.ja.md": writeUp({ title: "ディスクフル" }, "inode を使い切った。"),
};
const host = await Host.of(new Site(files).build().out);
const SEARCH = `${host.url}search.html`;

test("the root search page speaks the reader's language, or else the site's", async (t) => {
  for (const [locale, lang, label, home] of [
    ["ja-JP", "ja", "検索", "ja/"],
    ["zh-TW", "zh-Hant", "搜尋", "zh-Hant/"],
    ["en-US", "en", "Search", "en/"],
    ["fr-FR", "zh-Hans", "搜索", ""],
  ]) {
    const page = await open(t, `${SEARCH}?q=inode`, { locale });
    assert.deepEqual(await titles(page), [lang === "ja" ? "ディスクフル" : "磁盘写满"]);
    assert.equal(await page.getAttribute("html", "lang"), lang);
    assert.equal(await page.getAttribute(BOX, "aria-label"), label);
    assert.equal(await page.$eval(".brand", (link) => link.href), `${host.url}${home}index.html`);
  }
});

test("a reader who comes from a page of the site keeps its language", async (t) => {
  const page = await open(t, host.url, { locale: "ja-JP" });
  await page.fill(BOX, "inode");
  await page.keyboard.press("Enter");
  assert.deepEqual(await titles(page), ["磁盘写满"]);
});

test("the language menu keeps the search, and can choose the main language, also from disk", async (t) => {
  for (const address of [
    SEARCH,
    `${pathToFileURL(new Site(files).build("--offline").out)}/search.html`,
  ]) {
    const page = await open(t, `${address}#q=inode`, { locale: "ja-JP" });
    for (const [lang, title] of [
      ["zh-Hans", "磁盘写满"],
      ["ja", "ディスクフル"],
    ]) {
      await page.click(".languages summary");
      await Promise.all([page.waitForEvent("load"), page.click(`.languages [lang=${lang}]`)]);
      assert.deepEqual(await titles(page), [title]);
    }
  }
});

test("every interface finds every language, and a filter narrows to one", async (t) => {
  const page = await open(t, SEARCH);
  for (const home of ["ja/", "zh-Hant/", "en/", ""]) {
    await page.goto(`${host.url}${home}search.html#q=SocketTimeoutException`);
    assert.equal((await titles(page))[0], "記録その一");
  }
  assert.deepEqual((await searchFor(page, "kafka")).sort(), ["記録その一", "骨干线路过载"]);
  await page.check('[value="lang=ja"]');
  assert.deepEqual(await titles(page), ["記録その一"]);
});

test("a Chinese title and excerpt keep their language and fonts among Japanese", async (t) => {
  const page = await open(t, host.url);
  const look = (part) => [
    part.closest("[lang]").lang,
    getComputedStyle(part).fontFamily.split(",")[0],
  ];
  for (const [name, parts] of [
    ["ja/archive.html", "h2 a, .finding"],
    ["ja/search.html#q=骨干", "h2 a, .finding, .snippet"],
  ]) {
    await page.goto(host.url + name);
    const card = page.locator(".card", { hasText: "骨干线路过载" });
    assert.deepEqual(await card.locator("dt").first().evaluate(look), ["ja", '"Hiragino Sans"']);
    for (const part of parts.split(","))
      assert.deepEqual(await card.locator(part).first().evaluate(look), [
        "zh-Hans",
        '"PingFang SC"',
      ]);
  }
});

test("a write-up's menu leads to its translation, and closes on a click elsewhere", async (t) => {
  const page = await open(t, `${host.url}incidents/disk.html`);
  await page.click(".languages summary");
  await page.click("h1");
  assert.ok(await page.isHidden(".languages nav"));
  await page.click(".languages summary");
  assert.deepEqual(await texts(page, ".languages a"), [
    "简体中文",
    "日本語",
    "繁體中文 （內文無譯文）",
    "English (not translated)",
  ]);
  await page.click(".languages [lang=ja]");
  assert.equal(await page.textContent("[lang=ja] h1"), "ディスクフル");
});
