// What a result shows, and where it leads.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, searchFor, texts, titles, withLoose } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const FILLER = "值班同学逐项核对了监控面板上的各项指标。\n\n".repeat(60);
const SENTENCES = [
  ["池耗尽", "晚高峰时数据库连接池耗尽，下单全部失败。", ["池耗尽"]],
  ["主库", "告警写着“𠮷字工单🔥”，随后“主库”切换，“主库”再次告警。", ["主库", "主库"]],
  ["dns 503", "ＤＮＳの応答が止まり、５０３が増えた。", ["ＤＮＳ", "５０３"]],
  ["バックアップ", "旧端末でﾊﾞｯｸｱｯﾌﾟが失敗した。", ["ﾊﾞｯｸｱｯﾌﾟ"]],
  ["遅延", "㈱の監視で㍉秒単位の遅延を検知した。", ["遅延"]],
  ["2.4", "升级到 2.4 之后内存上涨。", ["2.4"]],
];
const site = new Site({
  "zenrei.toml": 'languages = ["zh-Hans"]',
  ...Object.fromEntries(
    SENTENCES.map(([, sentence], index) => [
      `content/${index}.md`,
      writeUp({ title: "记录" }, sentence),
    ]),
  ),
  "content/cache.md": writeUp(
    {
      title: "商品页变慢",
      date: "2025-03-04",
      severity: "P2",
      component: "redis",
      symptom: "响应变慢",
      fix: { summary: "合并回源请求", workaround: "重启 BE" },
    },
    `## 经过\n\n${FILLER}## 午夜之后\n\n发布之后发生缓存击穿，每个 member 都在回源。\n\n${FILLER}`,
  ),
  "content/leak.md": writeUp(
    { title: "夜間の停止", lang: "ja" },
    "worker でメモリリークが起きた。checkpoint は無事だった。",
  ),
}).build();
const host = await Host.of(site.out);
const SEARCH = `${host.url}search.html`;

test("highlights cover exactly the matching characters, as written", async (t) => {
  const page = await open(t, SEARCH);
  for (const [query, sentence, marks] of SENTENCES) {
    await searchFor(page, query);
    assert.equal(await page.textContent("[data-hit] .snippet"), sentence);
    assert.deepEqual(await texts(page, "[data-hit]:first-child .snippet mark"), marks);
  }
});

test("a result shows the date, component, symptom and fix", async (t) => {
  const page = await open(t, `${SEARCH}#q="缓存击穿"`);
  assert.deepEqual(await titles(page), ["商品页变慢"]);
  assert.deepEqual(await texts(page, "[data-hit] .meta > *"), ["P2", "2025年3月4日", "redis"]);
  assert.deepEqual(await texts(page, "[data-hit] dl > div"), [
    "现象响应变慢",
    "临时措施重启 BE",
    "解决办法合并回源请求",
  ]);
  assert.equal(await page.$eval("[role=status]", (line) => line.lastChild.data), "1 条结果");
});

test("highlights reach a new tab, and a short word is not marked inside another", async (t) => {
  const page = await open(t, `${SEARCH}#q=BE`);
  const opened = page.context().waitForEvent("page");
  await page.click("[data-hit] h2 a", { button: "middle" });
  const tab = await opened;
  await tab.waitForSelector("mark");
  assert.deepEqual(await texts(tab, "mark"), ["BE"]);
});

test("the list tells of synonyms, corrections, missing words and no results", async (t) => {
  const page = await open(t, SEARCH);
  assert.equal((await searchFor(page, "内存泄漏"))[0], "夜間の停止");
  assert.deepEqual(await texts(page, "[data-hit]:first-child .meta > *"), [
    "同义词匹配",
    "内存泄漏 → メモリリーク",
  ]);
  await searchFor(page, "checkpiont worker");
  assert.deepEqual(await texts(page, "[role=status] strong"), [
    "没有找到“checkpiont”，已改为搜索“checkpoint”。",
  ]);
  await searchFor(page, "checkpoint zzz");
  assert.deepEqual(await texts(page, "[role=status] strong"), []);
  await withLoose(page);
  assert.deepEqual(await texts(page, "[data-hit] s"), ["zzz"]);
  assert.deepEqual(await searchFor(page, "zzz"), []);
  assert.equal(await page.textContent("[role=status]"), "没有找到类似故障的记录。");
});
