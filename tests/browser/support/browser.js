// Chromium, and what a reader does with it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const onPath = NAMES.flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "Put chromium on PATH, or its path in CHROMIUM.");

// Playwright turns the back-forward cache off, so going back here is the harder case: a new load.
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

export const BOX = "input[type=search]";

/** A tab in a profile of its own. An uncaught exception in it fails the test. */
export async function newTab(t, options = {}) {
  const context = await browser.newContext({
    locale: "zh-CN",
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  const exceptions = [];
  context.on("weberror", (thrown) => exceptions.push(thrown.error().message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(exceptions, []);
  });
  return context.newPage();
}

export async function open(t, address, options) {
  const page = await newTab(t, options);
  await page.goto(address);
  return page;
}

/** The titles of the results, once the search has ended. */
export async function titles(page) {
  await page.waitForSelector('[data-results][aria-busy="false"]', { state: "attached" });
  return texts(page, "[data-hit] h2");
}

/** The titles of the results, and of the first loose matches if there are any. */
export async function withLoose(page) {
  await titles(page);
  if (await page.isVisible("[data-loose]")) await page.click("[data-loose]");
  return titles(page);
}

export async function searchFor(page, query) {
  await page.fill(BOX, query);
  return titles(page);
}

/** The message of a search that failed, which must have left no results. */
export async function failure(page) {
  assert.deepEqual(await titles(page), []);
  assert.equal(await page.textContent("[role=status]"), "");
  assert.ok(await page.isVisible("[role=alert]"));
  return page.textContent("[role=alert]");
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

/** Whether the middle of an element's first line is in the window, with nothing over it. */
export function isInView(locator) {
  return locator.evaluate((part) => {
    const { x, y, width, height } = part.getClientRects()[0] ?? new DOMRect();
    return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

export function focused(page) {
  return page.evaluate(() => document.activeElement.textContent || document.activeElement.type);
}

export function fragment(page) {
  return page.evaluate(() =>
    [...new URLSearchParams(location.hash.slice(1))].map((field) => field.join("=")),
  );
}

/** Through the real clipboard, into the search box. */
export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.focus(BOX);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

/** The policy's refusals, from now on. */
export function policyViolations(page) {
  const violations = [];
  page.on(
    "console",
    (message) => /Content.Security.Policy/i.test(message.text()) && violations.push(message.text()),
  );
  return violations;
}
