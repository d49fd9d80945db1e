// What is overdue, with scripts and without.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newTab, texts } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const actions = [
  { task: "past", owner: ["sre", "dba"], due: "2020-05-01" },
  { task: "future", owner: "sre", due: "2090-05-01" },
];
const site = new Site({ "content/a.md": writeUp({ title: "A", lang: "en", actions }) }).build();

test("without scripts, the build's marks and counts are shown", async (t) => {
  const host = await Host.of(site.out);
  const page = await newTab(t, { javaScriptEnabled: false });
  await page.goto(`${host.url}actions.html`);
  assert.deepEqual(await texts(page, "[data-due-days]"), ["1", "1", "1"]);

  await page.click(".owners >> text=sre");
  assert.deepEqual(await texts(page, "time .badge"), ["Overdue"]);
});

test("the reader's clock corrects marks and counts, either way", async (t) => {
  const host = await Host.of(site.out);
  for (const [year, counts, marks] of [
    [2019, ["0", "0", "0"], 0],
    [2091, ["2", "1", "2"], 3],
  ]) {
    const page = await newTab(t, { timezoneId: "UTC" });
    await page.clock.setFixedTime(`${year}-01-15T12:00Z`);
    await page.goto(`${host.url}actions.html`);

    assert.deepEqual(await texts(page, "[data-due-days]"), counts);
    assert.equal((await texts(page, "time.overdue .badge")).length, marks);
    assert.deepEqual(await texts(page, "[data-as-of]"), [`as of January 15, ${year}`]);
  }
});
