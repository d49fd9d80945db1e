// An earlier address of a write-up, as a link in an alert or a ticket has it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newTab, policyViolations } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const site = new Site({
  "content/2025/新.md": writeUp({ title: "网关超时", aliases: ["2024/旧.md"] }, "## Fix"),
}).build();
const host = await Host.of(site.out);
const OLD = "incidents/2024/旧.html?from=alert#fix";
const NEW = encodeURI("incidents/2025/新.html");

for (const [where, root] of [
  ["on a host", host.url],
  ["from disk", `${pathToFileURL(site.out)}/`],
]) {
  test(`${where}, it keeps the query and the fragment, and going back passes it`, async (t) => {
    const page = await newTab(t);
    const violations = policyViolations(page);
    await page.goto(`${root}index.html`);
    await page.evaluate((address) => {
      document.querySelector(".brand").href = address;
    }, root + OLD);

    await page.click(".brand");
    await page.waitForURL(`${root}${NEW}?from=alert#fix`);
    await page.goBack();
    assert.equal(page.url(), `${root}index.html`);
    assert.deepEqual(violations, []);
  });

  test(`${where}, it leads on without scripts`, async (t) => {
    const page = await newTab(t, { javaScriptEnabled: false });
    await page.goto(root + OLD, { waitUntil: "commit" });
    await page.waitForURL(root + NEW);
  });
}
