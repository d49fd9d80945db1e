// `zenrei serve` in an open tab.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { isInView, newTab, open, policyViolations, texts, titles } from "./support/browser.js";
import { BINARY, Site, writeUp } from "./support/site.js";

const BROKEN = writeUp({ title: "记录", status: "<b>bold</b>" });

async function serve(t, site) {
  const server = spawn(BINARY, ["serve", site.folder, "--port", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return String(line).match(/http:\S+/)[0];
}

test("a saved change reloads the page; a fault shows as text over the last good one", async (t) => {
  const site = new Site({ "content/a.md": writeUp({ title: "初稿" }) });
  const page = await open(t, `${await serve(t, site)}incidents/a.html`);
  site.write("content/a.md", writeUp({ title: "二稿" }));
  await page.waitForSelector("h1:text('二稿')");
  site.write("content/a.md", BROKEN);
  assert.match(await page.textContent("[role=alert]"), /a\.md:3[^]*<b>bold<\/b>/);
  assert.deepEqual(await texts(page, "h1"), ["二稿"]);
  site.write("content/a.md", writeUp({ title: "三稿" }));
  await page.waitForSelector("h1:text('三稿')");
  assert.deepEqual(await texts(page, "[role=alert]"), []);
});

test("a site that has never built shows its fault, and then its search", async (t) => {
  const site = new Site({ "content/a.md": BROKEN });
  const page = await open(t, `${await serve(t, site)}search.html#q=网关`);
  assert.match(await page.textContent("[role=alert]"), /a\.md:3/);
  site.write("content/a.md", writeUp({ title: "网关超时" }));
  assert.deepEqual(await titles(page), ["网关超时"]);
});

test("a draft's problems show on its page, as text, until they are mended", async (t) => {
  const password = "Zq7" + "xK29vLp4Tn";
  const fields = { title: "草稿", draft: true, date: "2025-03-04 14:00" };
  const site = new Site({
    "zenrei.toml": 'required = ["severity"]',
    "content/草稿 a&b.md": writeUp(
      { ...fields, resolved: "2025-03-04 13:00" },
      `[旧文](%3Cb%3Egone.md)\n\n    mysql://app:${password}@db/shop\n\n${"正文\n\n".repeat(60)}`,
    ),
    "content/b.md": writeUp({ title: "别处", severity: "P1" }, "[旧文](lost.md)"),
  });
  const page = await newTab(t);
  const violations = policyViolations(page);
  await page.goto(`${await serve(t, site)}incidents/草稿 a&b.html`);

  await page.waitForSelector(".zenrei-panel li");
  const own = await texts(page, ".zenrei-panel li");
  assert.equal(own.length, 4);
  assert.match(own.join("\n"), /content\/草稿 a&b\.md:8 .*<b>gone\.md/);
  assert.match(own.join("\n"), /a&b\.md:10 .*help: /);
  assert.ok(!(await page.content()).includes(password));
  assert.ok(await isInView(page.locator("h1")));
  assert.ok(await isInView(page.locator(".zenrei-panel summary").first()));
  await page.evaluate(() => scrollTo({ top: document.body.scrollHeight, behavior: "instant" }));
  assert.ok(await isInView(page.locator("footer.bottom a").first()));

  site.write("content/草稿 a&b.md", writeUp({ ...fields, title: "改好", severity: "P1" }));
  await page.waitForSelector("h1:text('改好')");
  await page.click("text=1 problem elsewhere");
  assert.equal(await page.locator(".zenrei-panel summary").count(), 1);
  await page.click(".zenrei-panel a:text('content/b.md:6')");
  await page.waitForSelector("text=1 problem in this write-up");

  site.write("content/b.md", writeUp({ title: "也改好", severity: "P1" }));
  await page.waitForSelector("h1:text('也改好')");
  await page.waitForLoadState();
  assert.equal(await page.locator("[data-problems], .zenrei-panel").count(), 0);
  assert.deepEqual(violations, []);
});

test("under a base path the 404 page is styled, and its links and aliases work", async (t) => {
  const site = new Site({
    "zenrei.toml": 'base_url = "https://example.com/团队/kb"',
    "content/a.md": writeUp({ title: "网关超时", aliases: "/old" }),
  });
  const address = await serve(t, site);
  const page = await open(t, `${address}no/such/page.html`);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).margin), "0px");

  await page.click("main a.button");
  await page.click("text=网关超时");
  await page.waitForSelector("h1:text('网关超时')");

  await page.goto(`${address}团队/kb/old?a=1`, { waitUntil: "commit" });
  await page.waitForURL(/kb\/incidents\/a\.html\?a=1$/);
});
