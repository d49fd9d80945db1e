// A write-up's times on the reader's clock.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { newTab, open, texts } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const site = new Site({
  "zenrei.toml": 'timezone = "Asia/Shanghai"\nlanguages = ["zh-Hans", "ja", "en"]',
  "content/a.md": writeUp(
    { title: "网关超时", date: "2025-03-09 14:00", resolved: "2025-03-09 23:30" },
    "正文",
  ),
  "content/year.md": writeUp({ title: "跨年故障", lang: "zh-Hans", date: "2025-01-01 01:00" }),
  "content/day.md": writeUp({ title: "只有日期", date: "2025-03-04", resolved: "2025-03-05" }),
}).build();
const host = await Host.of(site.out);

async function notes(t, name, timezoneId) {
  const page = await open(t, `${host.url}incidents/${name}`, { timezoneId });
  await page.waitForFunction(() => !document.documentElement.style.opacity);
  return texts(page, ".your-time");
}

test("the header and the timeline give the reader's time, and the day if it differs", async (t) => {
  assert.deepEqual(await notes(t, "a.html", "Asia/Tokyo"), [
    "本地时间 15:00 UTC+09:00",
    "本地时间 15:00 UTC+09:00",
    "本地时间 3月10日 00:30 UTC+09:00",
  ]);
  assert.equal((await notes(t, "year.html", "UTC"))[0], "本地时间 2024年12月31日 17:00 UTC");
});

test("they are in the reader's language, and follow summer time", async (t) => {
  assert.deepEqual((await notes(t, "a.html?lang=en", "America/Los_Angeles")).slice(1), [
    "your time: 8 Mar 22:00 UTC-08:00",
    "your time: 08:30 UTC-07:00",
  ]);
  const [header] = await notes(t, "a.html?lang=ja", "Asia/Kolkata");
  assert.equal(header, "ローカル時刻 11:30 UTC+05:30");
});

test("nothing is added on the same clock, or to a date without a time", async (t) => {
  assert.deepEqual(await notes(t, "a.html", "Asia/Taipei"), []);
  assert.deepEqual(await notes(t, "day.html", "America/Los_Angeles"), []);
});

test("nothing moves, even if scripts are slow to come", async (t) => {
  const slow = await Host.of(site.out, (name) => (/times|site.*js/.test(name) ? delay(400) : {}));
  const page = await newTab(t, { timezoneId: "UTC", viewport: { width: 375, height: 700 } });
  await page.goto(`${slow.url}incidents/a.html`);
  await page.waitForSelector(".your-time");

  const moved = await page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().map((shift) => shift.value);
  });
  assert.deepEqual(moved, []);
});
