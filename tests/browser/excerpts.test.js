// What zenrei took from the text is a quotation that leads to its place, and code looks like code.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isInView, open, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const COMMANDS = "logrotate -f <b>conf</b>\nsystemctl restart walrus";
const FILLER = "值班同学逐项核对了监控面板上的各项指标。\n\n".repeat(60);
const site = new Site({
  "zenrei.toml": 'languages = ["zh-Hans"]',
  "content/disk.md": writeUp(
    { title: "磁盘写满", date: "2022-09", symptom: "写入 `/var/walrus` 失败" },
    `## 经过\n\n${FILLER}## 解决方法\n\n执行以下命令后恢复：\n\n~~~sh\n${COMMANDS}\n~~~\n`,
  ),
  "content/opening.md": writeUp(
    { title: "登录故障", date: "2022-08-01" },
    "今天早上用户反馈无法登录，页面报错 502。\n\n原因是证书过期。解决方法是更换证书并重启网关。",
  ),
  "content/blip.md": writeUp({
    title: "短暂抖动",
    date: "2022-07-01",
    fix: { kind: "none", summary: "自行恢复" },
  }),
}).build();
const host = await Host.of(site.out);

for (const [name, address, within] of [
  ["a result", "search.html#q=walrus", ".card"],
  ["a list", "archive.html", ".card:first-child"],
  ["its own page", "incidents/disk.html", ".answer"],
]) {
  test(`in ${name}, an excerpt is a quotation with its code, and opens its place`, async (t) => {
    const page = await open(t, host.url + address);
    const quotation = page.locator(`${within} blockquote`, { hasText: "执行以下命令" });
    assert.equal(await quotation.locator("pre code").innerText(), COMMANDS);

    assert.deepEqual(await texts(page, `${within} dd > .finding code`), ["/var/walrus"]);

    await quotation.getByRole("link", { name: "摘自正文" }).click();
    assert.match(await page.textContent(".prose mark"), /^执行以下命令后恢复/);
    assert.ok(await isInView(page.locator(".prose mark").first()));
    assert.ok(await isInView(page.locator(".prose h2", { hasText: "解决方法" })));
  });
}

test("an excerpt above any heading leads, without scripts, to the text", async (t) => {
  const page = await open(t, `${host.url}incidents/opening.html`, { javaScriptEnabled: false });
  await page.locator(".answer blockquote a").first().click();
  assert.match(await page.textContent(":target"), /^\s*今天早上/);
});

test("highlights lie within code, and a month alone is shown as a month", async (t) => {
  const page = await open(t, `${host.url}search.html#q=walrus`);
  assert.deepEqual(await titles(page), ["磁盘写满"]);
  assert.deepEqual(await texts(page, "[data-hit] dd code mark"), ["walrus", "walrus"]);
  assert.deepEqual(await texts(page, "[data-hit] time"), ["2022年9月"]);
});

test("a fix of the kind none says so, and is not green", async (t) => {
  const page = await open(t, `${host.url}search.html#fix=none`);
  assert.deepEqual(await titles(page), ["短暂抖动"]);
  assert.deepEqual(await texts(page, "[data-hit] dd"), ["自行恢复 无需处理"]);
  assert.deepEqual(await texts(page, "[data-hit] .fix"), []);
});
