import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { rm } from "node:fs/promises";
import { before, test } from "node:test";
import { BOX, open, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site } from "./support/site.js";

const SETTINGS = `
[fields.team]
type = "choice"
values = ["payments", "search"]
label = "团队"
[fields.orders]
type = "number"
label = "受影响订单"
`;

let host;

/** Starts a write-up, and writes only where the template leaves a blank. Gives its file's name. */
function fillIn(site, title, language, { keys, kinds, followUps }) {
  const name = site.run("new", title, "--lang", language).trim();
  let text = readFileSync(join(site.folder, name), "utf8").replace("draft: true\n", "");

  for (const [key, value] of Object.entries(keys)) {
    assert.ok(text.includes(`\n${key}:\n`), `the template asks for ${key}`);
    text = text.replace(`\n${key}:\n`, `\n${key}: ${value}\n`);
  }
  for (const kind of kinds) {
    assert.ok(text.includes(kind), `the template offers ${kind}`);
    text = text.replace("  kind:\n  summary:\n", `  kind: ${kind}\n  summary: ${title}\n`);
  }
  site.write(name, text.replace(/- \[ \] .*\n-->\n/, `$&\n${followUps.join("\n")}\n`));
  return basename(name);
}

before(async () => {
  const site = new Site();
  site.run("init");
  await rm(join(site.folder, "content/example.md"));
  site.write("zenrei.toml", readFileSync(join(site.folder, "zenrei.toml"), "utf8") + SETTINGS);

  const first = fillIn(site, "连接池耗尽", "zh-Hans", {
    keys: {
      date: "2025-08-04 14:00",
      detected: "2025-08-04 14:10",
      mitigated: "2025-08-04 14:40",
      resolved: "2025-08-04 16:00",
      severity: "P2",
      status: "resolved",
      component: "orders",
      team: "payments",
      orders: 200,
    },
    kinds: ["超时", "资源泄漏", "修改代码"],
    followUps: ["- [ ] 添加告警（负责人：sre，期限：2025-09-01）", "- [x] 归还连接（负责人：dba）"],
  });
  fillIn(site, "连接池再次耗尽", "zh-Hans", {
    keys: {
      date: "2025-10-09 23:50",
      detected: "2025-10-09 23:54",
      mitigated: "2025-10-10 00:10",
      resolved: "2025-10-10 00:50",
      severity: "P1",
      status: "resolved",
      component: "[orders, mysql]",
      recurrence_of: first,
      team: "payments",
      orders: "1,200",
    },
    kinds: ["超时", "容量不足", "扩容"],
    followUps: ["- [ ] 添加告警（负责人：@SRE，期限：2025-11-01）"],
  });
  fillIn(site, "検索が落ちる", "ja", {
    keys: {
      date: "2025-12-01 09:00",
      detected: "2025-12-01 09:20",
      mitigated: "2025-12-01 10:00",
      resolved: "2025-12-01 12:00",
      severity: "P1",
      status: "resolved",
      component: "search",
      team: "search",
      orders: 34,
    },
    kinds: ["クラッシュ", "バグ", "ロールバック"],
    followUps: ["- [ ] 監視を足す（担当: sre・dba、期限: 2999-01-01）", "- [x] 切り戻す"],
  });

  site.run("check");
  host = await Host.of(site.build().out);
});

/** The text of each element, with single spaces. */
async function lines(page, selector) {
  const found = await page.locator(selector).allInnerTexts();
  return found.map((text) => text.replace(/\s+/g, " ").trim());
}

test("three write-ups made by new give a review with the right figures", async (t) => {
  const page = await open(t, host.url);
  await page.click(".top a[href='insights.html']");
  await page.click("a[title='2025年第4季度']");
  await page.waitForURL(/reviews/);

  assert.deepEqual(await lines(page, ".figures > div"), [
    "故障数 2 +1 上季度 1",
    "再次发生 1 +1 上季度 0",
    "尚未解决 0 上季度 0",
    "受影响订单 1,234 上季度 200",
    "已完成 1 上季度 1",
    "未完成 2 +1 上季度 1",
    "其中已逾期 1 上季度 1",
    "再次发生时仍未完成 1 +1 上季度 0",
  ]);
  assert.deepEqual(await lines(page, ".breakdown:nth-child(n + 2) tbody tr"), [
    "代码缺陷 1 0",
    "容量不足 1 0",
    "资源泄漏 0 1",
    "orders 1 1",
    "mysql 1 0",
    "search 1 0",
    "payments 1 1",
    "search 1 0",
  ]);
  assert.deepEqual(await texts(page, ".spreads .middle"), [
    ...["12分钟", "10分钟"],
    ...["40分钟", "40分钟"],
    ...["2小时", "2小时"],
  ]);

  await page.click(".breakdown tr:has-text('P1') .now a");
  await page.waitForURL(/lists/);
  assert.deepEqual(await lines(page, "main td a:visible"), ["検索が落ちる", "连接池再次耗尽"]);
});

test("they are on the lists of their kinds, and found by quarter and team", async (t) => {
  const page = await open(t, `${host.url}symptoms/timeout.html`);
  assert.deepEqual(await texts(page, ".card h2"), ["连接池再次耗尽", "连接池耗尽"]);
  await page.goto(`${host.url}fixes/rollback.html`);
  assert.deepEqual(await texts(page, ".card h2"), ["検索が落ちる"]);

  await page.fill(BOX, "from:2025-Q4 team:payments");
  await page.keyboard.press("Enter");
  assert.deepEqual(await titles(page), ["连接池再次耗尽"]);
});

test("their follow-ups are under each owner, with or without a script", async (t) => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await open(t, `${host.url}actions.html`, { javaScriptEnabled });
    assert.deepEqual(await lines(page, ".owners tbody tr"), ["dba 1 0", "sre 3 2"]);
  }
});
