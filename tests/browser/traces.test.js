// Pasting a trace to search, and reading one on a page.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BOX, failure, open, paste, searchFor, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { CHECKOUT, Site, writeUp } from "./support/site.js";
import { LATER_TRACE, TRACE, fenced } from "./support/traces.js";

const thread = (
  number,
) => `"pool-1-thread-${number}" #${number} prio=5 os_prio=0 tid=0x7f0${number} nid=0x1${number} waiting on condition [0x7f1${number}]
   java.lang.Thread.State: WAITING (parking)
\tat sun.misc.Unsafe.park(Native Method)
\t- locked <0x00000006c3f08b10> (a java.lang.Object)
\tat com.shop.Pool.take(Pool.java:12)`;
const BLOCKS = [
  [TRACE],
  [[1, 2, 3].map(thread).join("\n\n")],
  [
    JSON.stringify({
      level: "error",
      stack: "TypeError: x\n    at render (/app/page.js:3:9)\n    at main (/app/main.js:8:1)",
    }),
  ],
  [
    '2025-08-14 16:52:10.114 INFO  [reactor-3] conn=5521 sql="a < b"  \n2025-08-14 16:52:10.115 WARN  [reactor-3] 全角　空格',
  ],
  ["$ ls -l\ntotal 0", "console"],
  ['\nif a < b && c {\n\treturn "&amp;"\n}', "go:main.go"],
];
const files = {
  "content/ledger.md": writeUp(
    { title: "夜间结算失败", lang: "zh-Hans", fix: "结算结束后再关闭账本" },
    BLOCKS.map((block) => fenced(...block)).join("\n\n"),
  ),
  "content/other.md": writeUp(
    { title: "另一个异常", lang: "zh-Hans" },
    fenced(TRACE.replace(/billing\.\w+/g, "mail.Sender")),
  ),
};
const host = await Host.of(new Site(files).build().out);

async function assertMatched(page) {
  await page.waitForSelector("[data-hit] .shared-frames code");
  assert.equal((await titles(page))[0], "夜间结算失败");
  assert.match(
    (await texts(page, "[data-hit] .shared-frames code")).slice(0, 3).join(),
    /Ledger\.append,.*Invoice\.settle,.*Nightly\.run$/,
  );
  assert.equal(await page.textContent("[data-hit] .fix dd"), "结算结束后再关闭账本");
  assert.doesNotMatch(host.requests.join(), /quokka|ledger\.java|billing/i);
  assert.equal(new URL(page.url()).search, "");
}

for (const name of ["search.html", "index.html", "incidents/other.html"]) {
  test(`a trace pasted on ${name} shows the shared frames and the fix, and reaches no server`, async (t) => {
    const page = await open(t, host.url + name);
    await paste(page, LATER_TRACE.replaceAll("\n", "\r\n"));
    await assertMatched(page);
    assert.equal(await page.textContent("[data-pasted] pre"), LATER_TRACE);
    await page.click("[data-hit] h2 a");
    await page.waitForURL(/ledger/);
    await page.goBack();
    await assertMatched(page);
  });
}

test("a paste too long for an address is handed over, survives a reload, and is not kept in storage", async (t) => {
  const page = await open(t, host.url);
  await paste(page, `${"INFO tick\n".repeat(3000)}${LATER_TRACE}`);
  await assertMatched(page);
  await page.reload();
  await assertMatched(page);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test("a long paste is in the address that is shared", async (t) => {
  for (const noise of ["INFO tick\n".repeat(3000), "信息：心跳正常\n".repeat(500)]) {
    const page = await open(t, `${host.url}search.html`);
    await paste(page, noise + LATER_TRACE);
    await page.waitForURL(/#z=[\w%]{20}/);
    assert.ok(page.url().length < 2000);
    await assertMatched(await open(t, page.url()));

    const cutShort = await open(t, page.url().slice(0, -40));
    assert.match(await failure(cutShort), /没有包含完整的粘贴内容/);
  }
});

test("of a paste that no address can hold, both who shares it and who opens it are told", async (t) => {
  const page = await open(t, `${host.url}search.html`);
  await paste(page, `${LATER_TRACE}\n${randomBytes(90000).toString("hex")}`);
  await assertMatched(page);
  assert.match(await page.textContent(".unshared:visible"), /无法放进链接/);
  assert.match(await failure(await open(t, page.url())), /没有包含完整的粘贴内容/);

  await page.reload();
  await assertMatched(page);
});

test("a keystroke after a paste keeps the trace, and replacing the text starts anew", async (t) => {
  const page = await open(t, `${host.url}search.html`);
  await paste(page, LATER_TRACE);
  for (const key of ["Space", "x", "Backspace", "Backspace"]) {
    await page.keyboard.press(key);
    await assertMatched(page);
  }
  assert.equal(await page.textContent("[data-pasted] pre"), LATER_TRACE);

  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("mail");
  assert.deepEqual(await titles(page), ["另一个异常"]);
  assert.equal(await page.inputValue(BOX), "mail");
  assert.ok(await page.isHidden("[data-pasted]"));

  while ("mail".startsWith(await page.inputValue(BOX)))
    await page.keyboard.press("ControlOrMeta+z");
  await assertMatched(page);
  await paste(page, "mail");
  assert.equal(await page.inputValue(BOX), "mail");
  assert.deepEqual(await titles(page), ["另一个异常"]);
});

test("a paste over the limit is refused from any page", async (t) => {
  for (const name of ["search.html", "index.html"]) {
    const page = await open(t, host.url + name);
    await paste(page, `${"x".repeat(1023)}\n`.repeat(8200));
    await page.waitForSelector("[role=alert]");
    assert.match(await failure(page), /8 MiB/);
  }
});

test("the trace parsers are downloaded only for a paste", async (t) => {
  const page = await open(t, `${host.url}search.html`);
  const downloads = () =>
    page.evaluate(
      () =>
        performance.getEntriesByType("resource").filter(({ name }) => name.includes("wasm/trace"))
          .length,
    );
  await searchFor(page, "结算");
  assert.equal(await downloads(), 0);
  await paste(page, LATER_TRACE);
  await assertMatched(page);
  assert.equal(await downloads(), 1);
});

test("each sample that the terminal matches with its line breaks lost is matched here", async (t) => {
  const folder = join(CHECKOUT, "crates/trace/tests/trace/samples");
  const site = new Site();
  const flattened = new Map();
  for (const name of readdirSync(folder)) {
    const sample = readFileSync(join(folder, name), "utf8");
    site.write(`content/${name}.md`, writeUp({ title: name, lang: "en" }, fenced(sample)));
    flattened.set(name, sample.replace(/\r?\n/g, " "));
  }
  const { url } = await Host.of(site.build().out);
  const page = await open(t, `${url}search.html`);

  for (const [name, text] of flattened) {
    const [best] = JSON.parse(site.run("search", "--json", "--", text)).hits;
    assert.ok(best.frames.length > 0, `the terminal matches ${name}`);

    assert.equal((await searchFor(page, text))[0], name);
    const shown = await texts(page, "[data-hit]:first-child .shared-frames code");
    assert.deepEqual(shown, best.frames.slice(0, 5), name);
  }
});

test("the offline copy searches and matches traces from disk", async (t) => {
  const page = await open(t, `${pathToFileURL(new Site(files).build("--offline").out)}/index.html`);
  await paste(page, LATER_TRACE);
  await assertMatched(page);
  assert.deepEqual(await searchFor(page, "结算"), ["夜间结算失败"]);
  await page.click("[data-hit] h2 a");
  assert.equal(await page.textContent("h1 mark"), "结算");
});

for (const hasClipboardApi of [true, false]) {
  test(`copy gives each block exactly, ${hasClipboardApi ? "with" : "without"} the clipboard API`, async (t) => {
    const page = await open(t, `${host.url}search.html#q=Ledger reactor`, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await page.click("[data-hit] h2 a");
    await page.waitForSelector(".code mark");
    const clipboard = await page.evaluateHandle(() => navigator.clipboard);
    if (!hasClipboardApi) await page.evaluate(() => delete Navigator.prototype.clipboard);
    for (const [index, [text]] of BLOCKS.entries()) {
      const button = page.locator(".copy").nth(index);
      await button.click();
      await button.getByText("已复制").waitFor();
      assert.equal(
        (await clipboard.evaluate((clipboard) => clipboard.readText())).replace(/\n$/, ""),
        text,
      );
    }
  });
}

test("folded frames are reached by the browser's find, and printed", async (t) => {
  const page = await open(t, `${host.url}incidents/other.html`);
  const isShown = () =>
    page
      .locator(".trace")
      .getByText("runWorker")
      .evaluate((frame) => frame.checkVisibility());
  assert.equal(await isShown(), false);
  await page.emulateMedia({ media: "print" });
  assert.equal(await isShown(), true);
  await page.emulateMedia({ media: "screen" });
  // A text fragment is the one way to drive find from outside.
  await page.goto(`${page.url()}#:~:text=runWorker`);
  await page.waitForSelector(".t-fold[open]");
});
