// What a write-up holds besides prose stays readable: tables, pictures, attachments and traces.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, texts } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";
import { fenced } from "./support/traces.js";

/** A4 without its margins. */
const PAPER = { width: 658, height: 970 };
const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
const CLEAR_PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ" +
    "AAAADUlEQVR42mNgYGBgAAAABQABeqhXUAAAAABJRU5ErkJggg==",
  "base64",
);
/** 磁盘已满 in GBK. */
const GBK = Buffer.from("b4c5c5ccd2d1c2fa", "hex");

function table(columns, cell) {
  const row = (text) => `|${` ${text} |`.repeat(columns)}`;
  return [row("实例"), row("---"), row(cell)].join("\n");
}

const TABLES = [
  table(3, `\`${"com.shop.billing.".repeat(6)}\``),
  table(8, "order_service_primary_0001"),
  table(24, "2025-03-04 连接池耗尽"),
  `<table><tr>${"<td>replication_lag_seconds</td>".repeat(12)}</tr></table>`,
];
const FRAMES = Array.from({ length: 200 }, (_, n) => `\tat com.shop.Step${n}.run(Step.java:${n})`);

const site = new Site();
const otherHost = await Host.of(new Site({ "404.html": "" }).folder);
const PAGES = {
  tables: TABLES.join("\n\n"),
  pictures: "![拓扑](clear.png) ![尺寸未定](sizeless.svg)",
  missing: `![](gone.png) ![流量](${otherHost.url}gone.png) ![](/Users/li/shot.png)`,
  trace: fenced(["java.lang.IllegalStateException: closed", ...FRAMES].join("\n")),
  logs: "[UTF-8](new.txt) [GBK](old.txt)",
};
for (const [name, body] of Object.entries(PAGES)) {
  site.write(`content/${name}.md`, writeUp({ title: "磁盘已满", lang: "zh-Hans" }, body));
}
site.write("content/clear.png", CLEAR_PNG);
site.write("content/sizeless.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 1"/>');
site.write("content/new.txt", "磁盘已满 ディスク").write("content/old.txt", GBK);
const host = await Host.of(site.build().out);

function visit(t, name, options) {
  return open(t, `${host.url}incidents/${name}.html`, options);
}

test("a wide table is printed whole", async (t) => {
  const page = await visit(t, "tables", { viewport: PAPER });
  await page.emulateMedia({ media: "print" });
  const edges = await page.$$eval("td:last-child", (cells) =>
    cells.map((cell) => cell.getBoundingClientRect().right),
  );
  assert.equal(edges.length, TABLES.length);
  for (const edge of edges) assert.ok(edge <= PAPER.width, `${edges}`);
});

test("a transparent picture is on white in dark mode", async (t) => {
  const page = await visit(t, "pictures", { colorScheme: "dark" });
  const grounds = await page.$$eval(".prose img", (images) =>
    images.map((image) => getComputedStyle(image).backgroundColor),
  );
  assert.deepEqual(grounds, ["rgb(255, 255, 255)", "rgb(255, 255, 255)"]);
});

test("a picture that is absent, unreachable or private leaves a notice", async (t) => {
  const page = await visit(t, "missing");
  await page.locator(".missing-image").nth(2).waitFor();
  assert.deepEqual(await texts(page, ".missing-image"), [
    "图片无法加载gone.png",
    `图片无法加载流量${otherHost.url}gone.png`,
    "图片无法加载",
  ]);
});

test("without JavaScript, a missing picture still leaves a sign", async (t) => {
  const page = await visit(t, "missing", { javaScriptEnabled: false });
  assert.equal(await page.locator(".prose img:visible").count(), 3);
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`the copy button stays at hand in a long trace, on a ${device}`, async (t) => {
    const page = await visit(t, "trace", options);
    await page.$eval(".trace", (trace) => {
      trace.scrollIntoView({ block: "center" });
      trace.scrollLeft = trace.scrollWidth;
    });
    const isOnTop = await page.$eval(".copy", (button) => {
      const { x, y, width } = button.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + 1) === button;
    });
    assert.ok(isOnTop);
  });
}

test("a UTF-8 attachment reads rightly with no charset, and any other is unchanged", async (t) => {
  const page = await visit(t, "logs");
  await page.getByRole("link", { name: "UTF-8" }).click();
  assert.equal(await page.textContent("pre"), "磁盘已满 ディスク");
  assert.deepEqual(readFileSync(join(site.out, "incidents/old.txt")), GBK);
});
