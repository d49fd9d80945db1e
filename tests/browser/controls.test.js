// The keyboard, filters, sorting, and the state in the address.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BOX, focused, fragment, open, searchFor, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const days = Array.from({ length: 23 }, (_, index) => index + 1);
const outage = (day) => {
  const component = day <= 3 ? "doris/be" : day <= 5 ? "doris/fe" : "kafka";
  const fields = {
    title: `Day ${day}`,
    lang: "en",
    date: `2025-03-${day}`,
    component,
    severity: day % 2 ? "P1" : "P2",
  };
  return [`content/${day}.md`, writeUp(fields, "A brownout. ".repeat(day === 7 ? 9 : 1))];
};
const host = await Host.of(new Site(Object.fromEntries(days.map(outage))).build().out);
const SEARCH = `${host.url}search.html`;
const filter = (value) => `[data-filters] input[value="${value}"]`;
const counts = (page, name) => texts(page, `[data-filters] label:has([value^="${name}="]) small`);

test("/ and Ctrl-K reach the box from any page, and Enter searches", async (t) => {
  const page = await open(t, host.url);
  for (const [name, key] of [
    ["index.html", "/"],
    ["archive.html", "Control+k"],
    ["incidents/7.html", "/"],
  ]) {
    await page.goto(host.url + name);
    await page.keyboard.press(key);
    await page.keyboard.type("brownout a/b");
    await page.keyboard.press("Enter");
    await titles(page);
    assert.deepEqual(await fragment(page), ["q=brownout a/b"]);
  }
  assert.doesNotMatch(host.requests.join(), /brownout/);
});

test("arrows move through the results, typing and Escape return to the box, and Enter opens", async (t) => {
  const page = await open(t, SEARCH);
  await page.keyboard.type("brownout");
  const [first, second] = await titles(page);
  for (const [key, expected] of [
    ["ArrowDown", first],
    ["ArrowDown", second],
    ["ArrowUp", first],
    ["Escape", "search"],
    ["ArrowDown", first],
    ["s", "search"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await focused(page), expected, key);
  }
  assert.equal(await page.inputValue(BOX), "brownouts");
  await page.keyboard.press("Escape");
  assert.equal(await page.inputValue(BOX), "");
  assert.equal((await titles(page))[0], "Day 23");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${host.url}incidents/23.html`);
});

test("more results come on demand, and take the focus", async (t) => {
  const page = await open(t, `${SEARCH}#q=brownout`);
  for (const [shown, total] of [
    [10, 20],
    [20, 23],
  ]) {
    await page.click("[data-more]");
    const found = await titles(page);
    assert.equal(new Set(found).size, total);
    assert.equal(await focused(page), found[shown]);
  }
  assert.ok(await page.isHidden("[data-more]"));
});

test("filters work without a query, nest, and count what each would leave", async (t) => {
  const page = await open(t, SEARCH);
  await page.waitForSelector(filter("component=doris"));
  assert.deepEqual(await counts(page, "component"), ["5", "3", "2", "18"]);
  await page.check(filter("component=doris"));
  assert.deepEqual(await titles(page), ["Day 5", "Day 4", "Day 3", "Day 2", "Day 1"]);
  assert.deepEqual(await counts(page, "severity"), ["3", "2"]);
  await page.check(filter("severity=P2"));
  assert.deepEqual(await titles(page), ["Day 4", "Day 2"]);
  assert.deepEqual(await counts(page, "component"), ["2", "1", "1", "9"]);
  assert.equal(await page.getAttribute(":focus", "value"), "severity=P2");
  await page.fill("[name=from]", "2025-03-03");
  assert.deepEqual(await titles(page), ["Day 4"]);
  assert.deepEqual(await fragment(page), ["component=doris", "severity=P2", "from=2025-03-03"]);
  await page.getByRole("button", { name: "Clear filters" }).click();
  assert.equal((await titles(page)).length, 10);
  assert.equal(await page.inputValue("[name=from]"), "");
});

test("a typed filter narrows the list and shows as chosen", async (t) => {
  const page = await open(t, SEARCH);
  assert.deepEqual((await searchFor(page, "component:doris/fe brownout")).sort(), [
    "Day 4",
    "Day 5",
  ]);
  await page.waitForSelector(`${filter("component=doris/fe")}:checked`);
});

test("the fragment holds the query, filters and order, so that a search can be shared", async (t) => {
  const page = await open(t, `${SEARCH}?q=brownout`);
  assert.equal((await titles(page))[0], "Day 7");
  await page.selectOption("[data-sort]", "date");
  await page.check(filter("severity=P2"));
  const found = await titles(page);
  assert.equal(found[0], "Day 22");
  assert.equal(page.url(), `${SEARCH}#q=brownout&severity=P2&sort=date`);
  const colleague = await open(t, page.url());
  assert.deepEqual(await titles(colleague), found);
  assert.equal(await colleague.inputValue("[data-sort]"), "date");
});

test("back returns to the opened result in its list, and then leaves the search in one step", async (t) => {
  const page = await open(t, host.url);
  await page.fill(BOX, "brown");
  await page.keyboard.press("Enter");
  await titles(page);
  await searchFor(page, "brownout");
  await page.click("[data-more]");
  const found = await titles(page);
  await page.click("[data-hit]:nth-child(17) h2 a");
  await page.waitForURL(/incidents/);
  await page.goBack();
  assert.deepEqual(await titles(page), found);
  assert.equal(await focused(page), found[16]);
  await page.goBack();
  assert.equal(page.url(), host.url);
  await page.goForward();
  assert.deepEqual(await titles(page), found);
});

test("an edited fragment searches again, and the skip link keeps the search", async (t) => {
  const page = await open(t, `${SEARCH}#q=brownout`);
  await titles(page);
  await page.goto(`${SEARCH}#component=doris/fe`);
  await page.waitForSelector("[data-hit]:nth-child(2):last-child");
  assert.equal(await page.inputValue(BOX), "");
  await page.press(".skip", "Enter");
  await page.waitForURL(/#component=/);
  assert.deepEqual(await titles(page), ["Day 5", "Day 4"]);
});

test("a reload returns to the same place in the list, with the same result selected", async (t) => {
  const page = await open(t, `${SEARCH}#q=brownout`);
  await page.click("[data-more]");
  const found = await titles(page);
  await page.keyboard.press("ArrowDown");
  await page.evaluate(() => scrollTo(0, 1000));

  await page.reload();
  assert.deepEqual(await titles(page), found);
  assert.equal(await focused(page), found[11]);
  await page.waitForFunction(() => scrollY === 1000);
});

test("the first result is a few tabs from the box, and so are the filters", async (t) => {
  const page = await open(t, `${SEARCH}#q=brownout`);
  await page.waitForSelector(filter("severity=P1"));
  for (let tab = 0; tab < 3; tab++) await page.keyboard.press("Tab");
  assert.equal(await focused(page), "Day 7");

  await page.focus(BOX);
  for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.getAttribute(":focus", "name"), "from");
});

test("dates and severity need no scrolling, and a tick moves neither list", async (t) => {
  const page = await open(t, `${SEARCH}#q=brownout`);
  await page.waitForSelector(filter("severity=P1"));
  for (const control of [filter("severity=P2"), "[name=to]"]) {
    assert.ok((await page.locator(control).boundingBox()).y < 400, control);
  }

  const places = () =>
    page.$$eval("[type=checkbox], [data-results]", (boxes) =>
      boxes.map((box) => [box.value, box.getBoundingClientRect().top]),
    );
  const before = await places();
  for (const value of ["component=kafka", "severity=P1"]) {
    await page.check(filter(value));
    await titles(page);
    assert.deepEqual(await places(), before);
  }
});

test("an address may spell a filter as a query may", async (t) => {
  const page = await open(t, `${SEARCH}#severity=p1&from=2025/3/4&to=2025年3月9日&kind=incident`);
  assert.deepEqual(await titles(page), ["Day 9", "Day 7", "Day 5"]);
  await page.waitForSelector(`${filter("severity=P1")}:checked`);
  assert.deepEqual(await counts(page, "severity"), ["3", "3"]);
  assert.equal(await page.inputValue("[name=from]"), "2025-03-04");

  await page.uncheck(filter("severity=P1"));
  assert.equal((await titles(page)).length, 6);

  const other = await open(t, `${SEARCH}#from=2025.3.22&to=soon`);
  assert.deepEqual(await titles(other), ["Day 23", "Day 22"]);
  assert.deepEqual(await texts(other, ".chip"), ["From 2025-03-22"]);
});

const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

test("on a phone, each filter that is on is a chip that removes it", async (t) => {
  const page = await open(t, `${SEARCH}#q=brownout component:doris&severity=P2`, PHONE);
  assert.equal((await titles(page)).length, 2);
  assert.deepEqual(await texts(page, ".chip:visible"), ["Severity P2", "Component doris"]);

  await page.getByRole("button", { name: "Remove the filter: Component doris" }).tap();
  assert.equal((await titles(page)).length, 10);
  assert.deepEqual(await fragment(page), ["q=brownout", "severity=P2"]);
  await page.tap(".chip");
  await titles(page);
  assert.deepEqual(await texts(page, ".chip"), []);
});

test("on a phone, Enter puts the keyboard away, and a shared search does not call it up", async (t) => {
  const page = await open(t, SEARCH, PHONE);
  await page.keyboard.type("brownout");
  await page.keyboard.press("Enter");
  assert.equal((await titles(page))[0], "Day 7");
  assert.equal(await page.locator(`${BOX}:focus`).count(), 0);

  const colleague = await open(t, page.url(), PHONE);
  await titles(colleague);
  assert.equal(await colleague.locator(`${BOX}:focus`).count(), 0);
});
