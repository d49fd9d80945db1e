// `zenrei review`, by keyboard.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { isInView, open, policyViolations, texts } from "./support/browser.js";
import { BINARY, Site, writeUp } from "./support/site.js";

const SYMPTOM = "下单接口大量超时，用户无法完成支付。";
const CAUSE = "原因是连接池的上限太小，高峰期连接被耗尽。";
const FIX = "把连接池的上限调大到 200 之后，问题解决。";
const FILLER = "值班同学查看了各项监控。\n\n".repeat(40);
const BODY = `## 现象\n\n${SYMPTOM}\n\n## 排查\n\n${FILLER}## 原因\n\n${CAUSE}\n\n## 解决办法\n\n${FIX}`;
const PICKED = ".options [aria-pressed=true]";

function untyped(title, fields = {}, body = BODY) {
  return writeUp({ title, date: "2025-03-04", ...fields }, body);
}

function twoWriteUps(files = {}) {
  return new Site({ "content/a.md": untyped("甲"), "content/b.md": untyped("乙"), ...files });
}

async function review(t, site, options) {
  const server = spawn(BINARY, ["review", site.folder, "--port", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  const page = await open(t, String(line).match(/http:\S+/)[0], options);
  await settled(page);
  return page;
}

function settled(page) {
  return page.waitForSelector("main[aria-busy=false]");
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

function read(site, name) {
  return readFileSync(join(site.folder, "content", name), "utf8");
}

function frontMatter(site, name) {
  return read(site, name).split("---\n")[1];
}

function fieldInHand(page) {
  return page.getAttribute(".in-hand", "data-field");
}

test("ten write-ups are typed at no more than six keys each", async (t) => {
  const required = 'required = ["date", "component", "symptom", "cause", "fix"]';
  const site = new Site({ "zenrei.toml": `${required}\n[components.mysql]\n` });
  for (let n = 0; n < 10; n++) site.write(`content/${n}.md`, untyped(`MySQL 连接超时 ${n}`));
  const page = await review(t, site);

  for (let n = 0; n < 10; n++) {
    const title = `MySQL 连接超时 ${n}`;
    assert.equal(await page.textContent(".count"), `还剩 ${10 - n} 篇，共 10 篇`);
    let keyCount = 0;
    for (; (await page.textContent("h1")) === title; keyCount++) await press(page, "Enter");
    assert.ok(keyCount >= 1 && keyCount <= 6, `${keyCount} keys`);

    const typed = frontMatter(site, `${n}.md`);
    for (const [key, text] of Object.entries({ symptom: SYMPTOM, cause: CAUSE, fix: FIX })) {
      assert.match(typed, new RegExp(`^${key}:\n +kind: .+\n +summary: .*${text}`, "m"));
    }
    assert.match(typed, /^component:\s+[-[]? ?mysql/m);
    assert.ok(read(site, `${n}.md`).endsWith(`---\n\n${BODY}\n`));
  }
  assert.match(await page.textContent(".review-end"), /已保存故障 10 篇/);
  site.run("check");
});

test("the suggestion in focus is marked in view, and a reload keeps the place", async (t) => {
  const page = await review(t, twoWriteUps());
  await press(page, "s", "Enter");
  await page.reload();
  await settled(page);

  assert.equal(await page.textContent("h1"), "乙");
  assert.equal(await fieldInHand(page), "cause");
  const mark = page.locator(".prose mark", { hasText: "高峰期连接被耗尽" });
  assert.ok(await isInView(mark));
  await press(page, "0");
  assert.deepEqual(await texts(page, "mark"), []);
  await press(page, "1");
  assert.ok(await isInView(mark));
});

test("text is edited, selected or left empty, and the end says what is left", async (t) => {
  const site = twoWriteUps();
  const page = await review(t, site);
  await press(page, "e", "ControlOrMeta+A");
  await page.keyboard.type("sun: 1 <b>");
  await press(page, "Escape");
  await page.click(".kinds .option:text('数据丢失')");
  await press(page, "Enter", "x");

  await page.locator(".prose p").first().selectText();
  await page.waitForSelector(`${PICKED}:not(.guessed):has-text("${SYMPTOM}")`);
  await press(page, "Enter", "e", "ControlOrMeta+A");
  await page.keyboard.type("网关、pay/api");
  await press(page, "Enter", "s");

  const typed = frontMatter(site, "a.md");
  assert.match(typed, /symptom:\n +kind: data-loss\n +summary: .sun: 1 <b>/);
  assert.match(typed, new RegExp(`fix:[^]*${SYMPTOM}`));
  assert.match(typed, /component:[^]*网关[^]*pay\/api/);
  assert.doesNotMatch(typed, /cause/);
  assert.deepEqual(await texts(page, ".review-end li"), ["乙b.md", "甲a.md原因、原因类别"]);
  await press(page, "r");
  assert.equal(await page.textContent("h1"), "乙");
});

/** With the mouse, from the start of one element to the end of another's text. */
async function drag(page, first, last) {
  const from = await first.boundingBox();
  const to = await last.boundingBox();
  await page.mouse.move(from.x + 1, from.y + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width - 2, to.y + to.height / 2, { steps: 8 });
  await page.mouse.up();
}

test("a selection is dragged across paragraphs and code", async (t) => {
  const code = "```yaml\npool:\n  max: 200\n```";
  const body = `${SYMPTOM}\n\n调大 \`max\`：\n\n${code}\n\n${FIX}\n\n其他。`;
  const site = new Site({ "content/a.md": untyped("甲", {}, body) });
  const page = await review(t, site);
  const paragraphs = page.locator(".prose p");
  await drag(page, paragraphs.nth(0), paragraphs.nth(2));
  await page.waitForSelector(`${PICKED}:not(.guessed):has-text("${FIX}")`);
  await press(page, "Enter", "Control+Enter");

  const lines = [SYMPTOM, "调大 max：", "pool:", "max: 200", FIX];
  assert.match(frontMatter(site, "a.md"), new RegExp(lines.join("(?:\\s|\\\\n)+")));
  assert.doesNotMatch(frontMatter(site, "a.md"), /其他/);
  site.run("check");
});

test("a date that check would reject is not saved", async (t) => {
  const text = writeUp({ title: "甲", component: "mysql", resolved: "2020-01-01" }, BODY);
  const site = new Site({ "content/a.md": text });
  const page = await review(t, site);
  await press(page, "x", "x", "x", "e");
  await page.keyboard.type("2025-03-04");
  await press(page, "Enter");

  assert.match(await page.textContent("[role=alert]"), /is before `date`/);
  assert.equal(read(site, "a.md"), text);
});

test("a note is made with one key, and undo restores the bytes", async (t) => {
  const site = twoWriteUps({ "zenrei.toml": 'required = ["date", "component", "fix"]' });
  const page = await review(t, site);
  await press(page, "Enter", "n");
  assert.equal(read(site, "a.md"), untyped("甲").replace("\n---", "\nkind: note\n---"));

  await press(page, "s", "u", "u");
  assert.equal(read(site, "a.md"), untyped("甲"));
  assert.equal(await page.textContent("h1"), "甲");
  assert.equal(await fieldInHand(page), "cause");
});

test("required fields are asked, and what is stated is shown apart and kept", async (t) => {
  const stated = { component: "mysql", symptom: "作者写的现象" };
  const site = new Site({
    "zenrei.toml": 'required = ["date", "severity", "status"]',
    "content/a.md": writeUp({ title: "甲", ...stated }, BODY),
  });
  const page = await review(t, site);
  assert.deepEqual(await texts(page, ".stated"), ["作者已写作者写的现象", "作者已写mysql"]);
  assert.deepEqual(await texts(page, ".options"), []);

  await press(page, "Enter", "Enter", "w", "e", "ControlOrMeta+A");
  await page.keyboard.type("先重启");
  await press(page, "Enter", "Enter", "e", "ControlOrMeta+A");
  await page.keyboard.type("2025-13-45");
  await press(page, "Enter", "2", "Enter", "3", "Enter");
  assert.match(await page.textContent("[role=alert]"), /a\.md 未能保存[^]*2025-13-45/);

  await press(page, "Backspace", "Backspace", "e", "ControlOrMeta+A");
  await page.keyboard.type("2025-03-04");
  await press(page, "Enter");
  const typed = frontMatter(site, "a.md");
  for (const part of [/severity: P1/, /status: resolved/, /workaround: 先重启/, /作者写的现象/]) {
    assert.match(typed, part);
  }
  site.run("check");
});

test("a file that changed meanwhile is not overwritten, and is shown afresh", async (t) => {
  const site = twoWriteUps();
  const page = await review(t, site);
  site.write("content/a.md", untyped("改过的甲"));
  await press(page, "Enter", "Control+Enter");

  assert.equal(read(site, "a.md"), untyped("改过的甲"));
  assert.match(await page.textContent("[role=alert]"), /a\.md 已在别处被修改/);
  assert.equal(await page.textContent("h1"), "改过的甲");
  assert.equal(await fieldInHand(page), "symptom");
});

test("Enter ends a composition and no more, and keys work with an input method on", async (t) => {
  const page = await review(t, twoWriteUps());
  const session = await page.context().newCDPSession(page);
  function keyThroughInputMethod(key, code) {
    const event = { type: "rawKeyDown", key, code, windowsVirtualKeyCode: 229 };
    return session.send("Input.dispatchKeyEvent", event);
  }

  await keyThroughInputMethod("Process", "KeyE");
  await press(page, "ControlOrMeta+A");
  const composing = { text: "しょうがい", selectionStart: 5, selectionEnd: 5 };
  await session.send("Input.imeSetComposition", composing);
  await keyThroughInputMethod("Enter", "Enter");
  await session.send("Input.insertText", { text: "障害" });
  assert.equal(await page.inputValue(".editor"), "障害");

  await press(page, "Enter");
  assert.match(await page.textContent(".accepted"), /障害$/);
  await keyThroughInputMethod("と", "KeyS");
  await page.waitForSelector("h1:text('乙')");
});

test("a write-up's images show, and its HTML runs no script", async (t) => {
  const script = "<script>window.ran = true</script>";
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${script}</svg>`;
  const html = `${script}\n\n<img src="图.svg" onload="window.ran = true">\n\n![](a/图.svg)`;
  const site = new Site({
    "content/a.md": untyped(script, {}, `${html}\n\n${BODY}`),
    "content/a/图.svg": svg,
  });
  const page = await review(t, site);
  assert.equal(await page.textContent("h1"), script);
  await page.waitForFunction(
    () => [...document.images].filter((image) => image.naturalWidth === 9).length === 2,
  );
  assert.equal(await page.evaluate(() => window.ran), undefined);

  await page.goto(await page.evaluate(() => document.images[0].src));
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test("the page has the site's styles and the reader's language, and is accessible", async (t) => {
  const site = twoWriteUps({
    "zenrei.toml": 'languages = ["zh-Hans", "ja"]',
    "static/css/custom.css": "h1 { color: rgb(1, 2, 99) }",
  });
  const page = await review(t, site, { locale: "ja-JP" });
  const violations = policyViolations(page);
  assert.equal(await page.textContent(".count"), "残り 2 件（全 2 件）");
  const colour = await page.$eval("h1", (title) => getComputedStyle(title).color);
  assert.equal(colour, "rgb(1, 2, 99)");

  await page.selectOption("select", "en");
  await page.reload();
  await settled(page);
  assert.equal(await page.textContent(".count"), "2 of 2 left");
  assert.deepEqual(violations, []);

  await page.evaluate(createRequire(import.meta.url)("axe-core").source);
  const report = await page.evaluate(() => window.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }));
  assert.deepEqual(
    report.violations.map(({ id }) => id),
    [],
  );
});
