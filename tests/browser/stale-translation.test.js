// A translation whose original has changed, as its readers meet it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Assistant } from "./support/assistant.js";
import { open, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const original = (fix) => writeUp({ title: "连接池耗尽", lang: "zh-Hans", fix }, "下单变慢。");

const site = new Site({
  "zenrei.toml": 'languages = ["zh-Hans", "ja", "en"]',
  "content/pool.md": original("调大连接池"),
  "content/pool.ja.md": writeUp({ title: "プールの枯渇", fix: "広げる" }, "注文が遅くなった。"),
});
site.run("translate", "content/pool.ja.md", "--renew");
site.write("content/pool.md", original("不要调大连接池")).build();
const host = await Host.of(site.out);

test("its page warns in the reader's language, and leads to the original", async (t) => {
  for (const [query, warning] of [
    ["", "翻訳が古くなっています"],
    ["?lang=en", "Outdated translation"],
  ]) {
    const page = await open(t, `${host.url}incidents/pool.ja.html${query}`);
    await page.waitForSelector(`[data-stale] .callout-title:text-is("${warning}")`);
    assert.deepEqual(await texts(page, ".answer .finding[lang=zh-Hans]"), ["不要调大连接池"]);

    await page.click("[data-stale] a");
    await page.waitForSelector('h1:text-is("连接池耗尽")');
    assert.equal(await page.locator("[data-stale]").count(), 0);
  }
});

test("a search result warns, and gives the original's fix", async (t) => {
  const page = await open(t, `${host.url}ja/search.html?q=注文が遅くなった`, { locale: "ja-JP" });
  assert.deepEqual(await titles(page), ["[翻訳が古くなっています] プールの枯渇"]);
  assert.deepEqual(await texts(page, "[data-hit] .finding"), ["不要调大连接池"]);
});

test("an assistant is warned before it reads the text", async (t) => {
  const assistant = await Assistant.of(t, site.out);
  const { hits } = await assistant.search("注文が遅くなった");
  assert.match(hits[0].title, /翻訳が古くなっています/);

  const incident = await assistant.get("pool.ja.md");
  assert.equal(incident.stale, true);
  assert.match(incident.text, /^> This translation is out of date.*`pool\.md`/);
  assert.doesNotMatch(JSON.stringify([hits, incident]), /広げる/);
});
