// The search page says whether there is a precedent, and shows a fix as the answer only if so.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BOX, fragment, open, searchFor, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site } from "./support/site.js";

const site = Site.example().build();
const host = await Host.of(site.out);
const SEARCH = `${host.url}search.html`;

const KNOWN = "数据库连接池耗尽 下单超时";
const PRECEDENT = "618 零点数据库连接池耗尽，下单大面积超时";
const VAGUE = "超时";
const UNHEARD_OF = "机房空调故障 温度过高";

async function verdict(page) {
  await titles(page);
  return page.getAttribute("[data-results]", "data-verdict");
}

test("a strong verdict leads with one incident's workaround and fix", async (t) => {
  const page = await open(t, `${SEARCH}#q=${KNOWN}`);
  assert.equal(await verdict(page), "strong");
  assert.deepEqual(await texts(page, ".verdict"), ["以前发生过类似的故障。"]);
  assert.deepEqual(await texts(page, ".precedent:first-child h2"), [PRECEDENT]);
  assert.deepEqual((await texts(page, ".precedent dt")).slice(0, 2), ["临时措施", "解决办法"]);
  assert.deepEqual(await texts(page, "[data-hit] .fix dd"), [
    "把风控调用移到事务之前，超时从 10 秒缩短到 800 毫秒",
  ]);

  await page.selectOption("[data-sort]", "date");
  assert.equal(await verdict(page), "strong");
  assert.deepEqual(await texts(page, ".precedent h2"), [PRECEDENT]);
});

test("a weak verdict says that the results only resemble it, and none is green", async (t) => {
  const page = await open(t, `${SEARCH}#q=${VAGUE}`);
  assert.equal(await verdict(page), "weak");
  assert.match(await page.textContent(".verdict"), /只是有些相似/);
  assert.notDeepEqual(await titles(page), []);
  assert.deepEqual(await texts(page, ".fix, .precedent"), []);
});

test("with no precedent, the loose matches are behind one click", async (t) => {
  const page = await open(t, `${SEARCH}#q=${UNHEARD_OF}`);
  assert.equal(await verdict(page), "none");
  assert.equal(await page.textContent("[role=status]"), "没有找到类似故障的记录。");
  assert.deepEqual(await titles(page), []);

  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  const loose = await titles(page);
  assert.notDeepEqual(loose, []);
  assert.deepEqual(await texts(page, ".fix, .precedent"), []);
  assert.ok(await page.isHidden("[data-loose]"));

  await page.click("[data-hit] h2 a");
  await page.waitForSelector(".prose");
  await page.goBack();
  assert.deepEqual(await titles(page), loose);

  assert.deepEqual(await searchFor(page, `${UNHEARD_OF} 漏水`), []);
});

test("loose matches cost no text until they are shown", async (t) => {
  const own = await Host.of(site.out);
  const page = await open(t, `${own.url}search.html#q=${UNHEARD_OF}`);
  assert.equal(await verdict(page), "none");
  assert.doesNotMatch(own.requests.join(), /search\/text/);
});

test("loose matches after good ones are behind the same click, and are not counted", async (t) => {
  const { total, loose } = JSON.parse(site.run("search", "--json", KNOWN));
  const page = await open(t, `${SEARCH}#q=${KNOWN}`);
  assert.equal((await titles(page)).length, total);
  assert.equal(await page.textContent("[data-loose]"), `显示关联较弱的结果（${loose} 条）`);

  await page.click("[data-loose]");
  assert.equal((await titles(page)).length, total + Math.min(loose, 10));
  assert.deepEqual(await texts(page, `[data-hit]:nth-child(${total + 1}) .standing`), [
    "以下结果关联较弱，可能无关",
  ]);
});

for (const [how, fields] of [
  ["ticked", `q=${KNOWN}&lang=en`],
  ["typed", `q=${KNOWN} lang:en`],
]) {
  test(`a ${how} filter that hides a better match says so, and one click clears it`, async (t) => {
    const page = await open(t, `${SEARCH}#${fields}`);
    assert.notEqual(await verdict(page), "strong");
    const status = await page.textContent("[role=status]");
    assert.match(status, /被筛选条件排除/);
    assert.doesNotMatch(status, /没有找到类似/);

    await page.click("[role=status] button");
    assert.equal(await verdict(page), "strong");
    assert.equal(await page.inputValue(BOX), KNOWN);
    assert.deepEqual(await fragment(page), [`q=${KNOWN}`]);
  });
}

test("with no words there is no verdict", async (t) => {
  const page = await open(t, `${SEARCH}#q=${KNOWN}`);
  await titles(page);
  await searchFor(page, "");
  assert.equal(await verdict(page), null);
  assert.deepEqual(await texts(page, ".verdict, .precedent"), []);
});
